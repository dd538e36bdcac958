import type { Board } from '../../board/board'
import { boundsOfPoints } from '../../board/geometry/bounds'
import { COLOR_NAMES } from '../../board/palette'
import { inReadingOrder } from '../../board/reading-order'
import type { Shape } from '../../board/shape'
import { language } from '../../language/translate'
import { cellsAlong, GAP, growTo } from './cells'

export type SortKey = 'colour' | 'author' | 'votes'

const placeInPalette = ({ fill }: Shape): number => COLOR_NAMES.indexOf(fill) + 1 || COLOR_NAMES.length + 1

const ORDERS: Record<SortKey, () => (a: Shape, b: Shape) => number> = {
  colour: () => (a, b) => placeInPalette(a) - placeInPalette(b) || a.fill.localeCompare(b.fill),
  author() {
    const { compare } = new Intl.Collator(language())
    return (a, b) => compare(a.author, b.author)
  },
  votes: () => (a, b) => b.votes - a.votes,
}

/** Lays notes out in order, as one undo step. Each stays in its frame; outside one, each colour or author starts a row. */
export function sortNotes(board: Board, notes: readonly Shape[], key: SortKey): void {
  const compare = ORDERS[key]()
  const piles = new Map<string | null, string[]>()
  for (const { id, frame } of notes) {
    if (!piles.get(frame)?.push(id)) piles.set(frame, [id])
  }
  const step = Symbol()
  for (const [frameId, ids] of piles) {
    // Read afresh: a frame that grew may have pushed this one down.
    const [frame, pile] = [board.get(frameId ?? ''), inReadingOrder(board.getMany(ids)).sort(compare)]
    const pitch = (side: 'width' | 'height'): number =>
      pile.reduce((most, note) => Math.max(most, note[side]), 0) + GAP
    const [across, down] = [pitch('width'), pitch('height')]
    const { minX, minY } = boundsOfPoints(pile)
    const [left, top] = frame ? [frame.x + GAP, frame.y + GAP] : [minX, minY]
    const columns = frame ? cellsAlong(frame.width, across) : Math.ceil(Math.sqrt(pile.length * 1.5))
    let cell = -1
    board.edit((edit) => {
      pile.forEach((note, index) => {
        const before = pile[index - 1]
        const startsRow = !frame && key !== 'votes' && before && compare(before, note)
        cell = startsRow ? (Math.floor(cell / columns) + 1) * columns : cell + 1
        edit.update(note.id, {
          x: left + (cell % columns) * across,
          y: top + Math.floor(cell / columns) * down,
          angle: 0,
        })
      })
      if (frame) growTo(edit, board, frame, top + (Math.floor(cell / columns) + 1) * down)
    }, step)
  }
}
