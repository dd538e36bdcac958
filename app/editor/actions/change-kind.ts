import { kindOf } from '../../core/board/kinds'
import type { Shape } from '../../core/board/shape'
import { pickStyle, type StyleKey } from '../../core/board/style'
import type { Parts } from '../parts'

export const changeableIn = ({ selection }: Pick<Parts, 'selection'>): Shape[] =>
  selection.now.unlocked.filter((shape) => kindOf(shape).isClosed)

/** Turns the selected closed shapes into another kind. Each keeps its box, its words, its arrows and its colours. */
export function changeKind(parts: Pick<Parts, 'board' | 'selection' | 'styles'>, type: string): void {
  const next = kindOf({ type })
  const first = parts.styles.forNew(type)
  const shapes = changeableIn(parts).filter((shape) => shape.type !== type)
  parts.board.edit((edit) => {
    for (const shape of shapes) {
      const kind = kindOf(shape)
      // What is particular to either kind, such as a class's alignment, starts afresh.
      const isParticular = (key: StyleKey): boolean =>
        !kind.styles.includes(key) || key in { ...kind.firstStyle, ...next.firstStyle }
      edit.update(shape.id, { ...pickStyle(first, next.styles.filter(isParticular)), type })
    }
  })
}
