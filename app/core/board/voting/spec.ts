import * as v from 'valibot'
import { t } from '../../language/translate'

export const MOST = { dots: 20, choices: 10, scale: 10, questionLength: 200, choiceLength: 100 } as const

const CARDS = ['0', '1', '2', '3', '5', '8', '13', '21', '?']

const whole = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max))
const question = v.pipe(v.string(), v.maxLength(MOST.questionLength))
const choices = v.pipe(
  v.array(v.pipe(v.string(), v.maxLength(MOST.choiceLength))),
  v.minLength(2),
  v.maxLength(MOST.choices),
)

/** What a round asks: a vote with dots on notes, or one of three kinds of poll. */
export const RoundSpec = v.variant('kind', [
  v.object({ kind: v.literal('dots'), question, budget: whole(1, MOST.dots) }),
  v.object({ kind: v.literal('choice'), question, choices }),
  v.object({ kind: v.literal('scale'), question, max: whole(2, MOST.scale) }),
  v.object({ kind: v.literal('cards'), question }),
])
export type RoundSpec = v.InferOutput<typeof RoundSpec>

export function newSpec(kind: RoundSpec['kind'], question = ''): RoundSpec {
  if (kind === 'dots') return { kind, question, budget: 3 }
  if (kind === 'choice') return { kind, question, choices: [t('Yes'), t('No')] }
  return kind === 'scale' ? { kind, question, max: 5 } : { kind, question }
}

/** A plain copy of what a form holds, without blank choices and stray spaces. */
export function tidied(spec: RoundSpec): RoundSpec {
  const question = spec.question.trim()
  if (spec.kind !== 'choice') return { ...spec, question }
  return { ...spec, question, choices: spec.choices.map((choice) => choice.trim()).filter(Boolean) }
}

/** The answers that a poll offers. A ballot names one by its index. */
export function optionsOf(spec: RoundSpec): readonly string[] {
  if (spec.kind === 'scale') return Array.from({ length: spec.max }, (_, index) => String(index + 1))
  return spec.kind === 'choice' ? spec.choices : spec.kind === 'cards' ? CARDS : []
}

export const titleOf = ({ kind, question }: RoundSpec): string =>
  question || (kind === 'dots' ? t('Dot vote') : kind === 'cards' ? t('Estimate') : t('Poll'))

/** The id of a chart's card and of its group, and the start of its other parts' ids. */
export const chartIdOf = (round: string): string => `chart_${round}`

export const isChartPart = ({ id }: { readonly id: string }): boolean => id.startsWith(chartIdOf('round'))
