import type { Board } from '../../core/board/board'
import type { Edit } from '../../core/board/edit'
import { boundsOfPoints, centerOf, cornersOf } from '../../core/board/geometry/bounds'
import { applyMatrix, scaling, rotation, type Matrix } from '../../core/board/geometry/matrix'
import { middleOf } from '../../core/board/placement'
import type { Binding, Shape, ShapePatch } from '../../core/board/shape'
import { transformShape } from '../../core/board/transform'
import type { Selecting } from '../parts'
import { extentOfAll } from '../selection'
import { frameAmong, framesWithin, isFrame, withContent } from './frames'

/** The change to one of several shapes that go through a matrix together. */
export function movedWith(
  shape: Shape,
  matrix: Matrix,
  moving: ReadonlySet<string>,
  board: Board,
): ShapePatch {
  const patch = transformShape(shape, matrix)
  if (!shape.start && !shape.end) return patch
  // An arrow that is taken away by itself lets go. One that goes along with a shape holds on at both ends.
  const holdsOn = [shape.start, shape.end].some((binding) => binding && moving.has(binding.shape))
  const carry = (binding: Binding | null): Binding | null => {
    const target = binding && moving.has(binding.shape) ? board.get(binding.shape) : undefined
    if (!binding || !target) return holdsOn ? binding : null
    const { flipX = target.flipX, flipY = target.flipY } = transformShape(target, matrix)
    const { x, y } = binding.anchor
    return {
      ...binding,
      anchor: { x: flipX === target.flipX ? x : 1 - x, y: flipY === target.flipY ? y : 1 - y },
    }
  }
  return { ...patch, start: carry(shape.start), end: carry(shape.end) }
}

export interface Move {
  /** Shapes that stay together: a lone shape, or a group. */
  readonly unit: readonly Shape[]
  readonly matrix: Matrix
}

/** Moves each unit, with what its frames carry, and puts it in the frame that it lands on. */
export function applyMoves(edit: Edit, board: Board, moves: readonly Move[]): void {
  const landings = moves.flatMap(({ unit, matrix }) => {
    const extent = extentOfAll(unit)
    if (!extent) return []
    return {
      unit,
      matrix,
      carried: withContent(board, unit),
      landed: boundsOfPoints(cornersOf(extent).map((corner) => applyMatrix(matrix, corner))),
    }
  })
  const moving = new Set(landings.flatMap(({ carried }) => carried.map((shape) => shape.id)))
  const frames = framesWithin(board, boundsOfPoints(landings.map(({ landed }) => centerOf(landed)))).filter(
    ({ id }) => !moving.has(id),
  )
  for (const { unit, matrix, carried, landed } of landings) {
    const frame = frameAmong(frames, landed, unit[0]?.frame)?.id ?? null
    for (const shape of carried) {
      const isCarried = shape.frame !== null && moving.has(shape.frame)
      // Content goes where its frame goes, even when it was selected too.
      if (isCarried && !unit.some(({ id }) => id === shape.frame)) continue
      const patch = movedWith(shape, matrix, moving, board)
      edit.update(
        shape.id,
        isCarried || isFrame(shape) || frame === shape.frame ? patch : { ...patch, frame },
      )
    }
  }
}

export function transformSelection(
  { board, selection }: Selecting,
  matrix: Matrix,
  mergeKey?: unknown,
): void {
  const moves = selection.unitsOf(selection.now.unlocked).map((unit) => ({ unit, matrix }))
  board.edit((edit) => applyMoves(edit, board, moves), mergeKey)
}

export function flip(parts: Selecting, axis: 'x' | 'y'): void {
  const { box } = parts.selection.now
  if (box) transformSelection(parts, scaling({ x: 1, y: 1, [axis]: -1 }, middleOf(box)))
}

export function turn(parts: Selecting, angle: number): void {
  const { box, ids } = parts.selection.now
  if (box) transformSelection(parts, rotation(angle, middleOf(box)), ids)
}
