import type { Box } from '../../core/board/geometry/bounds'
import { kindOf } from '../../core/board/kinds'
import type { ShapeKind } from '../../core/board/kinds/kind'
import { CENTER, resizedAbout } from '../../core/board/placement'
import type { Shape } from '../../core/board/shape'
import { pickStyle, type StyleKey } from '../../core/board/style'
import type { Parts } from '../parts'

export const changeableIn = ({ selection }: Pick<Parts, 'selection'>): Shape[] =>
  selection.now.unlocked.filter((shape) => kindOf(shape).isClosed)

/** A shape that has neither words nor a size of its own yet takes the proportions of its new kind. */
function boxFor(shape: Shape, { firstSize }: ShapeKind): Box | undefined {
  const { width, height } = kindOf(shape).firstSize ?? {}
  const isUntouched = !shape.text && shape.width === width && shape.height === height
  return isUntouched && firstSize ? resizedAbout(shape, firstSize.width, firstSize.height, CENTER) : undefined
}

/** Turns the selected closed shapes into another kind. Each keeps its words, its arrows and its colours. */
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
      edit.update(shape.id, {
        ...pickStyle(first, next.styles.filter(isParticular)),
        ...boxFor(shape, next),
        type,
      })
    }
  })
}
