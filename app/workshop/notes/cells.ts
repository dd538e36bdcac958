import type { Board } from '../../core/board/board'
import type { Edit } from '../../core/board/edit'
import { boundsOfBox, encloses, expand, overlaps, type Box } from '../../core/board/geometry/bounds'
import { translation } from '../../core/board/geometry/matrix'
import { distance, type Point } from '../../core/board/geometry/point'
import { forTheRoom } from '../../core/board/guest-edit'
import { isFrame, isNote } from '../../core/board/kinds'
import { NOTE_SIZE } from '../../core/board/kinds/note'
import type { Shape } from '../../core/board/shape'
import { framesInOrder } from '../../core/board/frame-order'

export const GAP = 20
export const PITCH = NOTE_SIZE + GAP
/** How many cells away from where it was wanted a note is looked for a place. */
const REACH = 40
const PROMPT_ROOM = 80

export const noteBox = ({ x, y }: Point): Box => ({ x, y, width: NOTE_SIZE, height: NOTE_SIZE })
export const cellsAlong = (length: number, pitch = PITCH): number =>
  Math.max(1, Math.floor((length - GAP) / pitch))

function grid(corner: Point, columns: number, rows: number): Point[] {
  return Array.from({ length: columns * rows }, (_, index) => ({
    x: corner.x + (index % columns) * PITCH,
    y: corner.y + Math.floor(index / columns) * PITCH,
  }))
}

const nearestFirst = (cells: Point[], near: Point): Point[] =>
  cells.sort((a, b) => distance(a, near) - distance(b, near))

/** Where a frame's notes start: under its prompt, if it has one. The room is fixed, since fonts differ between devices. */
export function firstCellOf(board: Board, frame: Shape): Point {
  const isPrompt = (shape: Shape): boolean => shape.skipped && !isFrame(shape) && shape.frame === frame.id
  const hasPrompt = board.search(boundsOfBox({ ...frame, height: PROMPT_ROOM })).some(isPrompt)
  return { x: Math.round(frame.x) + GAP, y: Math.round(frame.y) + GAP + (hasPrompt ? PROMPT_ROOM : 0) }
}

/** Every device works out the same cells, so two notes that were given one place can tell. */
export function cellsFor(board: Board, frame: Shape | undefined, near: Point | null): Point[] {
  if (!frame) {
    const { x, y } = near ?? { x: 0, y: 0 }
    const snap = (length: number): number => (Math.round(length / PITCH) - REACH / 2) * PITCH
    return nearestFirst(grid({ x: snap(x), y: snap(y) }, REACH, REACH), { x, y })
  }
  const corner = firstCellOf(board, frame)
  const [columns, rows] = [
    Math.min(cellsAlong(frame.width), REACH),
    Math.min(cellsAlong(frame.height - (corner.y - GAP - Math.round(frame.y))), REACH),
  ]
  const inside = grid(corner, columns, rows)
  const below = grid({ x: corner.x, y: corner.y + rows * PITCH }, columns, Math.ceil(REACH ** 2 / columns))
  return [...(near ? nearestFirst(inside, near) : inside), ...below]
}

/** What lies wholly under a cell is background. Below a full frame, other frames give way. */
export function isFree(board: Board, cell: Point, frame: Shape | undefined): boolean {
  const inner = expand(boundsOfBox(noteBox(cell)), -GAP / 2)
  return board.search(inner).every((shape) => {
    if (isFrame(shape)) return !!frame
    if (frame && shape.frame !== null && shape.frame !== frame.id) return true
    return !isNote(shape) && encloses(shape, expand(inner, GAP))
  })
}

/** Makes a frame reach down to a line, along with the frames around it, and pushes those under it out of the way. */
export function growTo(edit: Edit, board: Board, frame: Shape, bottom: number): void {
  const growth = bottom - (frame.y + frame.height)
  if (growth <= 0) return
  const grown = [frame]
  for (let outer = board.get(frame.frame ?? ''); outer; outer = board.get(outer.frame ?? ''))
    if (isFrame(outer)) grown.push(outer)
  const pushed = [...grown]
  for (const other of framesInOrder(board)) {
    const isUnder = (above: Shape): boolean =>
      other.y >= above.y + above.height &&
      overlaps(other, boundsOfBox({ ...above, height: above.height + growth }))
    if (!pushed.slice(grown.length).some(({ id }) => id === other.frame) && pushed.some(isUnder))
      pushed.push(other)
  }
  const matrix = translation({ x: 0, y: growth })
  forTheRoom(edit, () => {
    for (const { id, height } of grown) edit.update(id, { height: height + growth })
    edit.move(pushed.slice(grown.length).map((other) => ({ unit: [other], matrix })))
  })
}
