import type { Board } from '../../core/board/board'
import { frameAmong, framesWithin, withContent } from '../../core/board/containers'
import { orderKeys } from '../../core/board/document/order'
import { framesInOrder } from '../../core/board/frame-order'
import { boxOf, expand, unionOf } from '../../core/board/geometry/bounds'
import { ORIGIN } from '../../core/board/geometry/point'
import { isFrame } from '../../core/board/kinds'
import type { Shape } from '../../core/board/shape'
import type { Parts } from '../parts'
import { newFrame } from './add'
import { offsetBeside } from '../../core/board/beside'

/** Around a framed selection, in sizes of the frame's name. */
const PADDING_EMS = 1.25
const FIRST_PAGE = { width: 1280, height: 720 }
const FIRST_PAGE_GAP = 200

type Making = Pick<Parts, 'board' | 'view' | 'styles' | 'author'>

/** The selected shapes that a new frame would hold itself. A card, a cell or a topic stands for what it is part of. */
export function toFrame({ board, selection }: Pick<Parts, 'board' | 'selection'>): Shape[] {
  function wholeOf(shape: Shape): Shape {
    const parent = board.get(shape.frame ?? '')
    return parent && !isFrame(parent) ? wholeOf(parent) : shape
  }
  return [...new Set(selection.now.unlocked.map(wholeOf))].filter((shape) => {
    const parent = board.get(shape.frame ?? '')
    return (
      board.mayChange(shape) && (!parent || !board.mayChange(parent) || !selection.now.ids.has(parent.id))
    )
  })
}

/** Puts a frame around the selection, within the frame that it is in, and opens its name for typing. */
export function frameSelection(parts: Making & Pick<Parts, 'selection' | 'text'>): void {
  const { board, text } = parts
  const shapes = toFrame(parts)
  const content = withContent(board, shapes)
  const bounds = unionOf(content)
  if (!bounds) return
  const frame = newFrame(parts)
  const around = framesWithin(board, bounds).filter((other) => !content.includes(other))
  const parent = frameAmong(around, bounds, shapes[0]?.frame)
  board.edit((edit) => {
    edit.add([
      { ...frame, ...boxOf(expand(bounds, frame.fontSize * PADDING_EMS)), frame: parent?.id ?? null },
    ])
    for (const { id } of shapes) edit.update(id, { frame: frame.id })
  })
  for (const added of board.getMany([frame.id])) text.start(added)
}

/** Adds an empty frame like the last one, after it. Gives its id. */
export function addNextPage(parts: Making): string {
  const { board, view } = parts
  const last = framesInOrder(board).findLast(({ frame }) => frame === null)
  const [taken, middle] = [board.bounds(), view.center()]
  const offset = last ? offsetBeside(board, [last], ORIGIN) : ORIGIN
  const like = last
    ? {
        width: last.width,
        height: last.height,
        x: last.x + offset.x,
        y: last.y + offset.y,
        fill: last.fill,
        paper: last.paper,
        fontSize: last.fontSize,
      }
    : {
        ...FIRST_PAGE,
        x: taken ? taken.maxX + FIRST_PAGE_GAP : middle.x - FIRST_PAGE.width / 2,
        y: taken ? taken.minY : middle.y - FIRST_PAGE.height / 2,
      }
  const page = {
    ...newFrame(parts),
    ...like,
    frame: null,
    page: last?.page ? orderKeys(last.page, null, 1)[0] : null,
  }
  board.edit((edit) => edit.add([page]))
  return page.id
}

/** The frames that share a frame's place in the list, itself included. */
export const levelOf = (frames: readonly Shape[], { frame }: Shape): Shape[] =>
  frames.filter((other) => other.frame === frame)

/** Gives a frame another place among those of its level. Nothing moves on the board. */
export function reorderFrame(board: Board, frame: Shape, to: number): void {
  const level = levelOf(framesInOrder(board), frame)
  const others = level.filter(({ id }) => id !== frame.id)
  if (to < 0 || to > others.length || level[to]?.id === frame.id) return
  // Once all have keys only the moved one is written, so that two people's moves both hold.
  const isKeyed = others.every(({ page }, index) => page !== null && page !== others[index - 1]?.page)
  const written = isKeyed ? [frame] : others.toSpliced(to, 0, frame)
  const keys = isKeyed
    ? orderKeys(others[to - 1]?.page ?? null, others[to]?.page ?? null, 1)
    : orderKeys(null, null, level.length)
  board.edit((edit) => written.forEach(({ id }, index) => edit.update(id, { page: keys[index] })))
}
