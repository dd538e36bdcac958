import type { Board } from '../board/board'
import { edgeOnBoard } from '../board/hit-test'
import type { Point } from '../board/geometry/point'
import { kindOf } from '../board/kinds'
import { arrangedForms } from '../board/kinds/arranged'
import { pointsOf } from '../board/placement'
import type { Shape } from '../board/shape'
import { markdownOf } from '../board/text/markdown-writer'

/** What a script is told of a shape. */
export interface ShapeSummary extends Pick<Shape, 'id' | 'type' | 'x' | 'y' | 'width' | 'height'> {
  readonly text?: string
  /** The text with its formatting. */
  readonly markdown?: string
  /** The id of its container. */
  readonly frame?: string
  /** The ids of the shapes that an arrow's ends are tied to. */
  readonly start?: string
  readonly end?: string
  readonly route?: Shape['route']
  /** A line or an arrow as it is drawn, on the board. */
  readonly path?: Point[]
  /** A table's cells. */
  readonly rows?: string[][]
  /** A note's tags, and whoever it is given to. */
  readonly tags?: readonly string[]
  readonly person?: string
  /** A topic whose branch is hidden. */
  readonly folded?: true
}

/** A script sees a cell only as part of its table's rows. */
export const isInTable = ({ slot, frame }: Shape): boolean => slot !== null && frame !== null

export const hasRows = (shape: { readonly type: string }): boolean => !!kindOf(shape).hasRows

export function summaryOf(board: Pick<Board, 'childrenOf'>, shape: Shape): ShapeSummary {
  const { id, type, x, y, width, height, text, frame, start, end, route, points, course } = shape
  const { tags, person, folded } = shape
  return {
    ...{ id, type, x, y, width, height },
    ...(text && { text, markdown: markdownOf(shape) }),
    ...(tags.length > 0 && { tags }),
    ...(person && { person }),
    ...(folded && { folded }),
    ...(frame !== null && { frame }),
    ...(start && { start: start.shape }),
    ...(end && { end: end.shape }),
    // An elbow is given by its corners, without their rounding.
    ...(points && { route, path: course ? pointsOf({ x, y, points: course }) : [...edgeOnBoard(shape)] }),
    ...(hasRows(shape) && {
      rows: arrangedForms()
        ?.gridOf(board.childrenOf(id))
        .map((row) => row.map((cell) => cell?.text ?? '')),
    }),
  }
}
