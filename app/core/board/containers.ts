import {
  boundsOfBox,
  centerOf,
  containsPoint,
  encloses,
  heightOf,
  overlaps,
  widthOf,
  type Bounds,
  type Box,
} from './geometry/bounds'
import { isContainer, isFrame, isStack, kindOf } from './kinds'
import { extentOf } from './placement'
import { compareDepth, type Shape } from './shape'

/** What the rules for containers ask of a board. */
export interface Layout {
  readonly hidesCovered?: boolean
  get(id: string): Shape | undefined
  /** In no order. */
  frames(): readonly Shape[]
  stacks(): readonly Shape[]
  childrenOf(id: string): Shape[]
  arrowsAt(id: string): Shape[]
}

/** Front to back. A frame that would hide what this person puts in it is left out. */
export function framesWithin(board: Pick<Layout, 'frames' | 'hidesCovered'>, bounds: Bounds): Shape[] {
  return board
    .frames()
    .filter((frame) => overlaps(frame, bounds) && !(frame.covered && board.hidesCovered))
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

/** The frame that a frame nests in: a larger one that surrounds it, or the one that it is in and has not left. */
export function frameAround(
  frames: readonly Shape[],
  extent: Bounds,
  current?: string | null,
): Shape | undefined {
  const larger = frames.filter(
    (frame) =>
      frame.width * frame.height > widthOf(extent) * heightOf(extent) + 1 &&
      (frame.id === current || encloses(boundsOfBox(frame), extent)),
  )
  return frameAmong(larger, extent, current)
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
  return (isFrame(shape) ? frameAround : frameAmong)(frames, extent, shape.frame)?.id ?? null
}

/** The shapes that a frame at these bounds takes in: loose ones, and those of the frames that `mayLeave` picks. */
export function surroundedBy(
  board: Pick<Layout, 'get'> & { search(bounds: Bounds): Shape[]; mayChange(shape: Shape): boolean },
  id: string,
  bounds: Bounds,
  mayLeave: (parent: Shape | undefined) => boolean,
): Shape[] {
  const holders = new Set<string>()
  for (let one = board.get(id); one; one = board.get(one.frame ?? '')) holders.add(one.id)
  return board.search(bounds).filter((shape) => {
    const [parent, extent] = [board.get(shape.frame ?? ''), extentOf(shape)]
    const isFree =
      board.mayChange(shape) && !holders.has(shape.id) && (!parent || isFrame(parent)) && mayLeave(parent)
    const isSameFrame = isFrame(shape) && encloses(extent, bounds)
    return isFree && !isSameFrame && encloses(bounds, extent)
  })
}

type Holding = Pick<Layout, 'childrenOf' | 'arrowsAt'>

/** The shapes, and all that the containers among them carry, with the arrows that join what is carried. */
export function withContent(board: Holding, shapes: readonly Shape[]): readonly Shape[] {
  if (!shapes.some(isContainer)) return shapes
  const all = new Set(shapes)
  for (const shape of all)
    if (isContainer(shape)) for (const child of board.childrenOf(shape.id)) all.add(child)
  const ids = new Set([...all].map(({ id }) => id))
  for (const { id, frame } of [...all]) {
    for (const arrow of ids.has(frame ?? '') ? board.arrowsAt(id) : [])
      if (ids.has(arrow.start?.shape ?? '') && ids.has(arrow.end?.shape ?? '')) all.add(arrow)
  }
  return [...all]
}

/** What deleting shapes takes with it: all that they carry, but for what is locked and what that carries. */
export function toDelete(
  board: Holding & { mayChange(shape: Shape): boolean },
  shapes: readonly Shape[],
): { ids: Set<string>; leavesLocked: boolean } {
  const [named, all] = [new Set(shapes), withContent(board, shapes)]
  const kept = new Set(
    withContent(
      board,
      all.filter((shape) => !board.mayChange(shape) && !named.has(shape)),
    ),
  )
  return {
    ids: new Set(all.flatMap((shape) => (kept.has(shape) && !named.has(shape) ? [] : shape.id))),
    leavesLocked: kept.size > 0,
  }
}
