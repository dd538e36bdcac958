import { centerOf, heightOf, unionOf, widthOf, type Bounds } from '../../core/board/geometry/bounds'
import { translation } from '../../core/board/geometry/matrix'
import type { Point } from '../../core/board/geometry/point'
import type { Shape } from '../../core/board/shape'
import type { Selecting } from '../parts'
import { extentOfAll } from '../../core/board/placement'

type Axis = 'x' | 'y'

interface Block extends Bounds {
  readonly unit: readonly Shape[]
}

const TIDY_GAP = 20

const startOf = (bounds: Bounds, axis: Axis): number => (axis === 'x' ? bounds.minX : bounds.minY)
const lengthOf = (bounds: Bounds, axis: Axis): number => (axis === 'x' ? widthOf(bounds) : heightOf(bounds))
const along = (axis: Axis, amount: number): Point => ({ x: 0, y: 0, [axis]: amount })

/** The things that are lined up. Bound arrows and a selected frame's content follow by themselves. */
function blocksOf({ selection }: Selecting): Block[] {
  const { unlocked, ids } = selection.now
  const follows = (shape: Shape): boolean =>
    !!(shape.start ?? shape.end) || (shape.frame !== null && ids.has(shape.frame))
  return selection.unitsOf(unlocked).flatMap((unit) => {
    const extent = extentOfAll(unit)
    return extent && !unit.every(follows) ? [{ ...extent, unit }] : []
  })
}

function shift(
  { board }: Selecting,
  blocks: readonly Block[],
  offsetOf: (block: Block, index: number) => Point,
): void {
  const moves = blocks.map((block, index) => ({
    unit: block.unit,
    matrix: translation(offsetOf(block, index)),
  }))
  board.pace.gradually(() => board.edit((edit) => edit.move(moves)))
}

/** Lines the selection up on its start (0), middle (0.5) or end (1). */
export function align(parts: Selecting, axis: Axis, share: number): void {
  const blocks = blocksOf(parts)
  const whole = unionOf(blocks)
  const level = (bounds: Bounds): number => startOf(bounds, axis) + lengthOf(bounds, axis) * share
  if (whole) shift(parts, blocks, (block) => along(axis, level(whole) - level(block)))
}

/** Makes the gaps equal. */
export function distribute(parts: Selecting, axis: Axis): void {
  const blocks = blocksOf(parts).sort((a, b) => centerOf(a)[axis] - centerOf(b)[axis])
  const whole = unionOf(blocks)
  if (!whole || blocks.length < 3) return
  const gap =
    blocks.reduce((room, block) => room - lengthOf(block, axis), lengthOf(whole, axis)) / (blocks.length - 1)
  let next = startOf(whole, axis)
  shift(parts, blocks, (block) => {
    const offset = next - startOf(block, axis)
    next += lengthOf(block, axis) + gap
    return along(axis, offset)
  })
}

/** Lays the selection out in a grid, keeping each thing near where it was. */
export function tidy(parts: Selecting): void {
  const blocks = blocksOf(parts).sort((a, b) => centerOf(a).y - centerOf(b).y)
  const whole = unionOf(blocks)
  if (!whole) return
  const cell = (axis: Axis): number =>
    blocks.reduce((most, block) => Math.max(most, lengthOf(block, axis)), 0) + TIDY_GAP
  const [cellWidth, cellHeight] = [cell('x'), cell('y')]
  const proportion = (widthOf(whole) + TIDY_GAP) / cellWidth / ((heightOf(whole) + TIDY_GAP) / cellHeight)
  const rows = Math.max(1, Math.round(Math.sqrt(blocks.length / proportion)))
  const columns = Math.ceil(blocks.length / rows)
  const ordered = Array.from({ length: rows }, (_, row) =>
    blocks.slice(row * columns, (row + 1) * columns).sort((a, b) => centerOf(a).x - centerOf(b).x),
  ).flat()
  shift(parts, ordered, (block, index) => ({
    x: whole.minX + (index % columns) * cellWidth - block.minX,
    y: whole.minY + Math.floor(index / columns) * cellHeight - block.minY,
  }))
}
