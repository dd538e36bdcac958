import {
  boundsOfBox,
  centerOf,
  containsPoint,
  heightOf,
  overlaps,
  widthOf,
  type Bounds,
  type Box,
} from './geometry/bounds'
import { isContainer, isFrame, isStack, kindOf } from './kinds'
import { inReadingOrder } from './reading-order'
import { compareDepth, type Shape } from './shape'

/** What the rules for containers ask of a board. */
export interface Layout {
  get(id: string): Shape | undefined
  /** In no order. */
  frames(): readonly Shape[]
  stacks(): readonly Shape[]
  childrenOf(id: string): Shape[]
}

export const framesInOrder = (board: Pick<Layout, 'frames'>): Shape[] =>
  inReadingOrder(board.frames().toSorted(compareDepth))

/** Front to back. */
export function framesWithin(board: Pick<Layout, 'frames'>, bounds: Bounds): Shape[] {
  return board
    .frames()
    .filter((frame) => overlaps(frame, bounds))
    .sort(compareDepth)
    .reverse()
}

/** The frame that something lands in. None takes in what is too large for it: a ring around it would be clipped away. */
export function frameAmong<Frame extends Box & { readonly id: string }>(
  frames: readonly Frame[],
  extent: Bounds,
  current?: string | null,
): Frame | undefined {
  return frames.find(
    (frame) =>
      containsPoint(boundsOfBox(frame), centerOf(extent)) &&
      (frame.id === current || (widthOf(extent) <= frame.width && heightOf(extent) <= frame.height)),
  )
}

/** The column that takes in a shape which lands on it, of those that stay where they are. */
export function stackUnder(
  board: Pick<Layout, 'stacks'>,
  shape: Pick<Shape, 'type'>,
  extent: Bounds,
  moving?: ReadonlySet<string>,
): Shape | undefined {
  return board
    .stacks()
    .find(
      (stack) =>
        kindOf(stack).container?.lays?.(shape) &&
        !moving?.has(stack.id) &&
        containsPoint(stack, centerOf(extent)),
    )
}

/** The container of a shape that is moved to an extent, among the frames there. */
export function parentAfterMove(
  board: Layout,
  shape: Shape,
  extent: Bounds,
  frames: readonly Shape[],
  moving?: ReadonlySet<string>,
): string | null {
  const stack = stackUnder(board, shape, extent, moving)
  if (stack) return stack.id
  const parent = board.get(shape.frame ?? '')
  if (parent && !isFrame(parent) && !isStack(parent)) return parent.id
  // A frame goes into another only when it is put there by name.
  const offered = isFrame(shape) ? frames.filter((frame) => frame === parent) : frames
  return frameAmong(offered, extent, shape.frame)?.id ?? null
}

/** The shapes, and all that the containers among them carry. */
export function withContent(board: Pick<Layout, 'childrenOf'>, shapes: readonly Shape[]): readonly Shape[] {
  if (!shapes.some(isContainer)) return shapes
  const all = new Set(shapes)
  for (const shape of all)
    if (isContainer(shape)) for (const child of board.childrenOf(shape.id)) all.add(child)
  return [...all]
}
