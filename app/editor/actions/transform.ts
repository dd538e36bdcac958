import { rotation, scaling, type Matrix } from '../../core/board/geometry/matrix'
import { middleOf } from '../../core/board/placement'
import type { Selecting } from '../parts'

export function transformSelection(
  { board, selection }: Selecting,
  matrix: Matrix,
  mergeKey?: unknown,
): void {
  const moves = selection.unitsOf(selection.now.unlocked).map((unit) => ({ unit, matrix }))
  board.pace.gradually(() => board.edit((edit) => edit.move(moves), { mergeKey }))
}

export function flip(parts: Selecting, axis: 'x' | 'y'): void {
  const { box } = parts.selection.now
  if (box) transformSelection(parts, scaling({ x: 1, y: 1, [axis]: -1 }, middleOf(box)))
}

export function turn(parts: Selecting, angle: number): void {
  const { box, ids } = parts.selection.now
  if (box) transformSelection(parts, rotation(angle, middleOf(box)), ids)
}
