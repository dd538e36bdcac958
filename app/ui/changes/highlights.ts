import type { Bounds } from '../../core/board/geometry/bounds'
import { paintOf, type Theme } from '../../core/board/palette'
import type { Shape } from '../../core/board/shape'

export type Tone = 'added' | 'changed' | 'deleted'

/** A place on the board where something happened. */
export interface Highlight extends Bounds {
  readonly id: string
  readonly tone: Tone
  /** It is a thread's pin, which has the same size at any zoom. */
  readonly isPin: boolean
  /** What is no longer there, to be drawn faintly. */
  readonly ghosts: readonly Shape[]
}

const COLORS: Readonly<Record<Tone, string>> = { added: 'green', changed: 'orange', deleted: 'red' }

export const paintOfTone = (tone: Tone, theme: Theme): string => paintOf(COLORS[tone], 'ink', theme) ?? ''
