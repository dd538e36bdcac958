import type { Layout } from './containers'
import { inReadingOrder } from './reading-order'
import { compareDepth, type Shape } from './shape'

/** Frames that someone has put in order come first. The rest follow in reading order. */
function byPage({ page: a }: Shape, { page: b }: Shape): number {
  return a === b ? 0 : b === null || (a !== null && a < b) ? -1 : 1
}

/** The order of slides, pages and lists. Each frame is followed by those within it. */
export function inPageOrder(frames: readonly Shape[]): Shape[] {
  const inner = new Map<string | null, Shape[]>(frames.map(({ id }) => [id, []]))
  const outermost: Shape[] = []
  for (const frame of frames) (inner.get(frame.frame) ?? outermost).push(frame)
  const ordered = (level: readonly Shape[] = []): Shape[] =>
    inReadingOrder(level)
      .sort(byPage)
      .flatMap((frame) => [frame, ...ordered(inner.get(frame.id))])
  return ordered(outermost)
}

export const framesInOrder = (board: Pick<Layout, 'frames'>): Shape[] =>
  inPageOrder(board.frames().toSorted(compareDepth))

/** The frames that a presentation shows. */
export const slidesOf = (board: Pick<Layout, 'frames'>): Shape[] =>
  framesInOrder(board).filter(({ skipped }) => !skipped)
