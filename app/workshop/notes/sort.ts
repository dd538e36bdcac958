import type { Board } from '../../core/board/board'
import { orderKeys } from '../../core/board/document/order'
import { boundsOfBox, boundsOfPoints, expand } from '../../core/board/geometry/bounds'
import type { Point } from '../../core/board/geometry/point'
import { isNote, isStack } from '../../core/board/kinds'
import { COLOR_NAMES } from '../../core/board/palette'
import { inReadingOrder } from '../../core/board/reading-order'
import { compareOrder, type Shape } from '../../core/board/shape'
import { language } from '../../core/language/translate'
import { cellsAlong, firstCellOf, GAP, growTo } from './cells'

export type SortKey = 'colour' | 'author' | 'votes'

/** One huge note could cover more places than there is time to try. */
const MOST_SKIPPED = 10_000

const placeInPalette = ({ fill }: Shape): number => COLOR_NAMES.indexOf(fill) + 1 || COLOR_NAMES.length + 1

const ORDERS: Record<SortKey, () => (a: Shape, b: Shape) => number> = {
  colour: () => (a, b) => placeInPalette(a) - placeInPalette(b) || a.fill.localeCompare(b.fill),
  author() {
    const { compare } = new Intl.Collator(language())
    return (a, b) => compare(a.author, b.author)
  },
  votes: () => (a, b) => b.votes - a.votes,
}

/** The places for a pile of notes in their order, and the line below the last. Outside a frame, each group starts a row. */
function layOut(
  board: Board,
  pile: readonly Shape[],
  frame: Shape | undefined,
  startsGroup: (before: Shape, note: Shape) => boolean,
): { places: (Point & { id: string })[]; bottom: number } {
  const pitch = (side: 'width' | 'height'): number =>
    pile.reduce((most, note) => Math.max(most, note[side]), 0) + GAP
  const [across, down] = [pitch('width'), pitch('height')]
  const { minX, minY } = boundsOfPoints(pile)
  const { x: left, y: top } = frame ? firstCellOf(board, frame) : { x: minX, y: minY }
  const columns = frame ? cellsAlong(frame.width, across) : Math.ceil(Math.sqrt(pile.length * 1.5))
  const cornerOf = (cell: number): Point => ({
    x: left + (cell % columns) * across,
    y: top + Math.floor(cell / columns) * down,
  })
  const moving = new Set(pile)
  // Below a full frame, other frames give way with their notes.
  const stays = (other: Shape): boolean =>
    isNote(other) && !moving.has(other) && (!frame || other.frame === frame.id)
  const isTaken = (cell: number): boolean => {
    const box = boundsOfBox({ ...cornerOf(cell), width: across - GAP, height: down - GAP })
    return board.search(expand(box, -GAP / 2)).some(stays)
  }
  let [cell, skipped] = [-1, 0]
  const places = pile.map((note, index) => {
    const before = pile[index - 1]
    cell =
      !frame && before && startsGroup(before, note) ? (Math.floor(cell / columns) + 1) * columns : cell + 1
    for (; skipped < MOST_SKIPPED && isTaken(cell); skipped++) cell++
    return { id: note.id, ...cornerOf(cell) }
  })
  return { places, bottom: cornerOf(cell).y + down }
}

/** Lays notes out in order, each in its frame and around the notes that stay, as one undo step. It pauses between batches. */
export async function sortNotes(
  board: Board,
  notes: readonly Shape[],
  key: SortKey,
  pause: () => Promise<unknown>,
): Promise<void> {
  const compare = ORDERS[key]()
  const piles = new Map<string | null, string[]>()
  for (const { id, frame } of notes) {
    if (!piles.get(frame)?.push(id)) piles.set(frame, [id])
  }
  const mergeKey = Symbol()
  for (const [frameId, ids] of piles) {
    // Read afresh: a frame that grew may have pushed this one down.
    const [frame, pile] = [board.get(frameId ?? ''), inReadingOrder(board.getMany(ids)).sort(compare)]
    if (frame && isStack(frame)) {
      const orders = orderKeys(board.getMany(ids).sort(compareOrder)[0]?.order ?? null, null, pile.length)
      board.edit((edit) => pile.forEach(({ id }, at) => edit.update(id, { order: orders[at] })), { mergeKey })
      continue
    }
    const { places, bottom } = layOut(board, pile, frame, (a, b) => key !== 'votes' && compare(a, b) !== 0)
    if (frame) board.edit((edit) => growTo(edit, board, frame, bottom), { mergeKey })
    await board.editInBatches(
      places,
      (edit, batch) => batch.forEach(({ id, x, y }) => edit.update(id, { x, y, angle: 0, frame: frameId })),
      pause,
      mergeKey,
    )
    await pause()
  }
}
