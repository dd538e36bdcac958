import type { Color } from '../palette'
import { CODE_SCALE, FORMULA_SCALE, metricsOf } from './block-metrics'
import { emphasisOf, type Face } from './fonts'
import { lazyPart } from './lazy-part'
import type { Formula } from './lines'
import {
  blocksOf,
  inGroups,
  paragraphsOf,
  type FormattedText,
  type LetterFormat,
  type Paragraph,
  type Stretch,
} from './paragraphs'

export const formulas = lazyPart(() => import('./formulas'))
const syntax = lazyPart(() => import('./syntax-colors'))

/** A stretch with all that decides how it looks. */
export interface SetStretch extends Stretch, Face {
  /** Where it starts in its paragraph. */
  readonly at: number
  readonly scale: number
  readonly formula?: Formula
}

export interface SetParagraph extends Omit<Paragraph, 'stretches'> {
  readonly stretches: readonly SetStretch[]
  readonly opensBlock: boolean
  readonly closesBlock: boolean
}

type Typeset = Stretch & { readonly formula?: Formula }

const FAULTY: Color = 'red'

/** A formula shows as its source until the typesetter is here, and in red if that cannot read it. */
function typeset(text: string, format: LetterFormat, isDisplayed: boolean): Typeset {
  const formula = formulas()?.typesetFormula(text, isDisplayed)
  if (formula) return { text, format, formula }
  return { text, format: { ...format, code: true, ...(formula === null && { color: FAULTY }) } }
}

function withFormulas({ stretches }: Paragraph): readonly Typeset[] {
  return inGroups(stretches, (one) => one.format.math ?? one).map((group) =>
    group[0].format.math ? typeset(group.map(({ text }) => text).join(''), group[0].format, false) : group[0],
  )
}

function contentsOf(block: readonly [Paragraph, ...Paragraph[]]): [Paragraph, readonly Typeset[]][] {
  const [first] = block
  const source = block.map(({ text }) => text).join('\n')
  if (first.block === 'code') {
    const colored = first.language ? syntax()?.colorCode(source, first.language) : undefined
    return block.map((line, at) => [line, colored?.[at] ?? [{ text: line.text, format: {} }]])
  }
  if (first.block !== 'math') return [[first, withFormulas(first)]]
  const whole = typeset(source, {}, true)
  if (whole.formula) return [[{ ...first, text: source }, [whole]]]
  return block.map((line) => [line, [{ ...whole, text: line.text }]])
}

/** A text's paragraphs with their faces chosen, their code coloured and their formulas typeset. */
export function setParagraphs(content: FormattedText, { font }: Face): SetParagraph[] {
  return blocksOf(paragraphsOf(content)).flatMap((block) =>
    contentsOf(block).map(([paragraph, contents], index, { length }) => {
      const { scale, isBold, isMono } = metricsOf(paragraph)
      let end = 0
      const stretches = contents.map(({ text, format, formula }) => ({
        text,
        format,
        formula,
        at: (end += text.length) - text.length,
        font: isMono || format.code ? 'mono' : font,
        emphasis: formula ? undefined : emphasisOf(isBold || format.bold, format.italic),
        scale: scale * (formula ? FORMULA_SCALE : format.code ? CODE_SCALE : 1),
      }))
      return { ...paragraph, stretches, opensBlock: index === 0, closesBlock: index === length - 1 }
    }),
  )
}
