import { withAgenda } from '../../core/agenda/steps'
import { newId } from '../../core/board/new-id'
import type { NamedInput, Shape } from '../../core/board/shape'
import { t } from '../../core/language/translate'
import { LAYOUTS } from './layouts'
import { Sheet, type ArtOf } from './sheet'
import type { TemplateWords } from './words'

export interface Template {
  readonly name: string
  /** Its agenda is on its frames. */
  readonly shapes: readonly NamedInput[]
}

const NO_FRAMES = { frames: () => [] }

export function builtInTemplates(words: TemplateWords, artOf: ArtOf): Template[] {
  return Object.entries(LAYOUTS).map(([id, layout]) => {
    const sheet = new Sheet(words.sheets[id as keyof typeof LAYOUTS], layout.look, artOf)
    const plans = layout.fill(sheet, words).map((plan) => ({ ...plan, frame: plan.frame ?? sheet.id }))
    return { name: sheet.words.name, shapes: withAgenda(NO_FRAMES, sheet.shapes(), plans) }
  })
}

function ruled(name: string, paper: Shape['paper']): Template {
  const box = { x: 0, y: 0, width: 1920, height: 1200 }
  return {
    name,
    shapes: [{ id: newId(), type: 'frame', ...box, paper, fontSize: 32, clips: false, locked: true }],
  }
}

export const papers = (): Template[] => [
  ruled(t('Squared paper'), 'squared'),
  ruled(t('Paper with axes'), 'axes'),
  ruled(t('Lined paper'), 'lined'),
  ruled(t('Dotted paper'), 'dotted'),
]
