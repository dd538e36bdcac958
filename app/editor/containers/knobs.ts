import { overlaps } from '../../core/board/geometry/bounds'
import { add, clamp, type Point } from '../../core/board/geometry/point'
import { isTopic } from '../../core/board/kinds'
import { COLUMN } from '../../core/board/kinds/column'
import { foldMarkOf } from '../../core/board/kinds/topic'
import { isPlaced, type Shape } from '../../core/board/shape'
import type { Pointer } from '../input/events'
import type { Parts } from '../parts'
import { clickOrDrag, type Drag } from '../tools/tool'
import { addCard } from './cards'
import { addLine, cellsOfLines, countOf, edgesOf, openTable, type OpenTable } from './table'
import { lineDrag } from './table-drags'
import { addTopic, canFold, sideOf, toggleFold } from './topics'

/** A small control on the board. Each has a command or a key that does the same. */
export interface Knob {
  /** One that `unfolds` is drawn by its topic, as the count of what is folded away. */
  readonly look: 'add' | 'card' | 'row' | 'column' | 'fold' | 'unfolds'
  readonly point: Point
  press(first: Pointer): Drag
}

/** How far a knob's middle is from its shape. */
const OFFSET_PIXELS = 18
/** A column's name smaller than this on screen leaves no room for its knob. */
const LEAST_EM_PIXELS = 9

const button = (look: Knob['look'], point: Point, run: () => void): Knob => ({
  look,
  point,
  press: () => clickOrDrag(run, () => ({ move() {}, release() {} })),
})

function tableKnobs(parts: Parts, open: OpenTable): Knob[] {
  const { table, grid, from, to, isWhole } = open
  const [offset, shown] = [OFFSET_PIXELS / parts.view.zoom, parts.view.bounds()]
  const middle = (min: number, max: number, least: number, most: number): number =>
    (clamp(min, least, most) + clamp(max, least, most)) / 2
  return ([0, 1] as const).flatMap((axis) => {
    const end = axis
      ? { x: table.maxX + offset, y: middle(table.minY, table.maxY, shown.minY, shown.maxY) }
      : { x: middle(table.minX, table.maxX, shown.minX, shown.maxX), y: table.maxY + offset }
    const plus = button('add', end, () => addLine(parts, open, axis, countOf(grid, axis)))
    if (isWhole) return plus
    const edges = edgesOf(open, axis)
    const at = ((edges[from[axis]] ?? 0) + (edges[to[axis] + 1] ?? 0)) / 2
    const select = (): void => parts.selection.set(cellsOfLines(grid, axis, from[axis], to[axis]))
    const grip: Knob = {
      look: axis ? 'column' : 'row',
      point: axis ? { x: at, y: table.y - offset / 2 } : { x: table.x - offset / 2, y: at },
      press: (first) => clickOrDrag(select, () => lineDrag(parts, open, axis, first)),
    }
    return [plus, grip]
  })
}

function topicKnobs(parts: Parts, topic: Shape): Knob[] {
  const offset = OFFSET_PIXELS / parts.view.zoom
  const beyond = (side: number): Point => ({
    x: topic.x + (side > 0 ? topic.width : 0) + side * offset * 1.2,
    y: topic.y + topic.height / 2,
  })
  const plus = (side: number): Knob =>
    button('add', beyond(side), () => addTopic(parts, topic, undefined, side))
  if (!isPlaced(topic)) return [plus(1), plus(-1)]
  const side = sideOf(topic)
  if (!canFold(parts.board, topic)) return [plus(side)]
  return topic.folded ? [] : [button('fold', beyond(side), () => toggleFold(parts, topic))]
}

/** The knobs of what is selected, of the columns on screen, and of the folded branches among `near`. */
export function knobsOf(parts: Parts, near: readonly Shape[] = []): Knob[] {
  const { board, view, selection, editable, tool } = parts
  if (!editable.get() || tool.get() !== 'select') return []
  const [open, { only }, shown] = [openTable(parts), selection.now, view.bounds()]
  const columns = board
    .stacks()
    .filter((column) => overlaps(column, shown) && column.fontSize * view.zoom >= LEAST_EM_PIXELS)
  return [
    ...(open && board.mayChange(open.table) ? tableKnobs(parts, open) : []),
    ...(only && isTopic(only) && board.mayChange(only) ? topicKnobs(parts, only) : []),
    ...columns.map((column) => {
      const y = column.y + column.height - ((COLUMN.foot + COLUMN.gap) * column.fontSize) / 2
      return button('card', { x: column.x + column.width / 2, y }, () => addCard(parts, column))
    }),
    ...near
      .filter((shape) => isTopic(shape) && shape.laid?.count && board.mayChange(shape))
      .map((topic) => button('unfolds', add(topic, foldMarkOf(topic)), () => toggleFold(parts, topic))),
  ]
}
