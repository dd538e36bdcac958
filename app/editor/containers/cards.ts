import type { Board } from '../../core/board/board'
import { stackUnder } from '../../core/board/containers'
import { orderKeys } from '../../core/board/document/order'
import type { Edit } from '../../core/board/edit'
import { around, overlaps } from '../../core/board/geometry/bounds'
import { applyMatrix } from '../../core/board/geometry/matrix'
import { isNote, isStack, kindOf } from '../../core/board/kinds'
import { COLUMN } from '../../core/board/kinds/column'
import { laidOut } from '../../core/board/layouts'
import { asChosen, middleOf } from '../../core/board/placement'
import { inReadingOrder } from '../../core/board/reading-order'
import { compareOrder, isPlaced, type Shape, type ShapePatch } from '../../core/board/shape'
import { t } from '../../core/language/translate'
import { newShape } from '../actions/add'
import type { Parts } from '../parts'
import type { Drag } from '../tools/tool'

/** More notes than this are dragged as any shapes are, and join the column that they land on. */
const MOST_DRAGGED = 50

/** The last `order` there is, for a draft that is held above all else. */
export const FRONT = 'y'.padEnd(26, 'z')

export const isCard = (shape: Shape): boolean => isNote(shape) && isPlaced(shape)

/** A column's cards, or the topics below a topic, from the top. */
export const laidIn = (board: Board, parent: Shape): Shape[] =>
  board.childrenOf(parent.id).filter(isPlaced).sort(compareOrder)

/** Keys for shapes that go in among others at an index. Neighbours that share a key are parted first. */
export function ordersAt(edit: Edit, others: readonly Shape[], at: number, count: number): string[] {
  const below = others[at - 1]?.order ?? null
  const tied = others.slice(at).filter(({ order }) => order === below)
  const keys = orderKeys(below, others[at + tied.length]?.order ?? null, count + tied.length)
  tied.forEach(({ id }, index) => edit.update(id, { order: keys[count + index] }))
  return keys
}

/** Puts shapes into a container at an index among the others there. */
export function putAt(
  board: Board,
  shapes: readonly Shape[],
  parent: Shape,
  at: number,
  patch?: ShapePatch,
): void {
  const others = laidIn(board, parent).filter((other) => !shapes.some(({ id }) => id === other.id))
  board.edit((edit) => {
    const orders = ordersAt(edit, others, Math.min(at, others.length), shapes.length)
    if (parent.folded) edit.update(parent.id, { folded: false })
    shapes.forEach(({ id }, index) => edit.update(id, { ...patch, frame: parent.id, order: orders[index] }))
  })
}

/** Adds a card, at the end or after another, ready to be typed in. */
export function addCard(parts: Parts, column: Shape, after?: Shape): void {
  const { board, text, view } = parts
  const cards = laidIn(board, column)
  const at = after ? cards.findIndex(({ id }) => id === after.id) + 1 : cards.length
  const above = cards[at - 1]
  const card = {
    ...newShape(parts, 'note'),
    ...kindOf({ type: 'note' }).firstSize,
    fill: above?.fill ?? 'white',
    align: 'start' as const,
    // Where it shows for as long as it is private.
    x: column.x + COLUMN.gap * column.fontSize,
    y: above?.maxY ?? column.y + COLUMN.head * column.fontSize,
    frame: column.id,
  }
  board.edit((edit) => edit.add([{ ...card, order: ordersAt(edit, cards, at, 1)[0] }]))
  for (const added of board.getMany([card.id])) {
    view.reveal(added)
    text.start(added)
  }
}

/** The nearest column to the left (-1) or right (1) that is level with this one. */
export function columnBeside(board: Board, column: Shape, side: number): Shape | undefined {
  return board
    .stacks()
    .filter((other) => (other.x - column.x) * side > 0 && other.y < column.maxY && other.maxY > column.y)
    .sort((a, b) => (a.x - b.x) * side)[0]
}

/** Moves a card one place up or down, or to the next column. */
export function stepCard({ board, view, events }: Parts, card: Shape, across: number, down: number): void {
  const home = board.get(card.frame ?? '')
  const column = home && (across ? columnBeside(board, home, across) : home)
  if (!column) return
  const at = laidIn(board, home).indexOf(card) + down
  if (at < 0 || at >= laidIn(board, home).length) return
  putAt(board, [card], column, at)
  const cards = laidIn(board, column)
  const index = cards.findIndex(({ id }) => id === card.id)
  view.reveal(cards[index] ?? card)
  const name = column.text || kindOf(column).name()
  events.emit(
    'announce',
    t('{name}, card {number} of {count}', { name, number: index + 1, count: cards.length }),
  )
}

/** A column as it would be with these cards, by its own layout. */
function draftsOf(board: Board, column: Shape, cards: readonly Shape[]): Shape[] {
  const drafts: Shape[] = []
  const orders = orderKeys(null, null, cards.length)
  kindOf(column).container?.arrange?.(
    asChosen(column),
    () => cards.map((card, index) => ({ ...card, order: orders[index] ?? '' })),
    (card, traits) => {
      if (card.frame === column.id && card.laid) return card
      const trial = laidOut(card, { x: 0, y: 0, width: 0, height: 0, ...traits })
      return board.preview(trial) ?? card
    },
    (shape, laid) => drafts.push(laidOut(shape, laid)),
  )
  return drafts
}

/** Adds to the usual drag of notes: the column under them opens a gap, and the one that they left closes up. */
export function cardDrag(parts: Parts, usual: Drag): Drag {
  const { board, selection, toolOverlay, view } = parts
  let drop: { column: Shape; at: number; cards: Shape[] } | undefined
  return {
    move(pointer) {
      usual.move(pointer)
      drop = undefined
      const shown = toolOverlay.get()
      const cards = inReadingOrder(selection.now.unlocked)
      const [first] = cards
      if (!shown.lifted || !first || cards.length > MOST_DRAGGED || !cards.every(isNote)) return
      const { matrix, ids } = shown.lifted
      const column = [pointer.point, applyMatrix(matrix, middleOf(selection.now.box ?? first))]
        .map((point) => stackUnder(board, first, around(point, 0)))
        .find(Boolean)
      const homes = board.getMany(cards.flatMap(({ frame }) => frame ?? [])).filter(isStack)
      const columns = new Set([...homes, ...(column ? [column] : [])])
      if (columns.size === 0) return
      const drafts = [...columns].flatMap((one) => {
        const others = laidIn(board, one).filter(({ id }) => !ids.has(id))
        if (one !== column) return draftsOf(board, one, others)
        const at = others.filter((other) => middleOf(other).y < pointer.point.y).length
        drop = { column, at, cards }
        return draftsOf(board, one, others.toSpliced(at, 0, ...cards))
      })
      const bounds = view.bounds()
      const staying = drafts.filter(
        (draft) => !ids.has(draft.id) && (isStack(draft) || overlaps(draft, bounds)),
      )
      // Over a column a note already looks like the card that it will be, about the point where it is held.
      const held = cards.map((card) => {
        const {
          laid = card.laid,
          width = card.width,
          height = card.height,
        } = drafts.find(({ id }) => id === card.id) ?? {}
        const { x, y } = applyMatrix(matrix, card)
        const top = cards.length > 1 ? y : pointer.point.y - ((pointer.point.y - y) * height) / card.height
        return { ...card, x, y: top, width, height, laid, frame: null, order: FRONT }
      })
      const previews = [...staying, ...held].flatMap((draft) => board.preview(draft) ?? [])
      toolOverlay.set({
        ...shown,
        lifted: null,
        guides: [],
        targets: column ? [] : shown.targets,
        drafts: [...previews, ...(shown.drafts ?? [])],
      })
    },
    release() {
      const column = drop && board.get(drop.column.id)
      if (drop && column) putAt(board, drop.cards, column, drop.at)
      else usual.release()
    },
    cancel: () => usual.cancel?.(),
  }
}
