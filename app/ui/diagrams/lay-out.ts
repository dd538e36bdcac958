import { LimitError } from '@mermaid-js/core/limits'
import { withContent } from '../../core/board/containers'
import { edgeOf } from '../../core/board/drawing/appearance'
import { EditError } from '../../core/board/edit-error'
import {
  boundsOfBox,
  boxOf,
  encloses,
  expand,
  union,
  unionOf,
  type Bounds,
  type Box,
} from '../../core/board/geometry/bounds'
import { translation } from '../../core/board/geometry/matrix'
import { add, subtract } from '../../core/board/geometry/point'
import { surrounds } from '../../core/board/geometry/polyline'
import { isFrame } from '../../core/board/kinds'
import { extentOfAll } from '../../core/board/placement'
import { compareOrder, type Shape } from '../../core/board/shape'
import {
  arrowAlong,
  layOutGraph,
  type Direction,
  type Graph,
  type GraphLayout,
  type Tied,
} from '../../core/files/diagrams/graph-layout'
import { t } from '../../core/language/translate'
import type { Selecting } from '../../editor/parts'

/** The page waits for the layout. */
const MAX_PARTS = 2000
const FRAME_MARGIN = 40

type Board = Selecting['board']

/** What moves as one: a shape with all that it carries, or a group. */
interface Unit extends Box {
  readonly id: string
  readonly first: Shape
  readonly shapes: readonly Shape[]
  readonly frame: string | null
}

/** A shape's containers from the outermost, and then the shape. */
function pathTo(board: Board, shape: Shape | undefined): Shape[] {
  return shape ? [...pathTo(board, board.get(shape.frame ?? '')), shape] : []
}

/** The innermost frame around all the shapes, and those of its children that are or hold them. */
function outermost(board: Board, shapes: readonly Shape[]): { around?: Shape; tops: Shape[] } {
  const paths = shapes.map((shape) => pathTo(board, shape))
  const [first = []] = paths
  const depth = first.findIndex(
    (one, at) => !isFrame(one) || paths.some((path) => path[at] !== one || !path[at + 1]),
  )
  return { around: first[depth - 1], tops: [...new Set(paths.flatMap((path) => path[depth] ?? []))] }
}

const isTied = ({ start, end }: Shape): boolean => !!(start ?? end)

/** Whether its outline comes near all four corners. */
const fillsItsBox = (shape: Shape): boolean =>
  [0.1, 0.9].every((x) =>
    [0.1, 0.9].every((y) => surrounds(edgeOf(shape), { x: x * shape.width, y: y * shape.height })),
  )

function partsOf(
  { board, selection }: Selecting,
  tops: readonly Shape[],
): { frames: Shape[]; units: Unit[] } {
  const [frames, units]: [Shape[], Unit[]] = [[], []]
  const contentOf = ({ id }: Shape): Shape[] => board.childrenOf(id).filter((child) => !isTied(child))
  function visit(siblings: readonly Shape[]): void {
    for (const shapes of selection.unitsOf(siblings)) {
      const [[first], extent] = [shapes, extentOfAll(shapes)]
      if (!first || !extent) continue
      if (shapes.length === 1 && isFrame(first) && contentOf(first).length > 0) {
        frames.push(first)
        visit(contentOf(first))
      } else {
        // A mind map reaches beyond its middle topic.
        const whole = extentOfAll(withContent(board, shapes).filter(({ laid }) => !laid?.isHidden)) ?? extent
        units.push({ id: first.id, first, shapes, frame: first.frame, ...boxOf(whole) })
      }
    }
  }
  visit(tops)
  // Of shapes whose arrows go round in a circle, the one that was made first leads.
  return { frames, units: units.sort((a, b) => compareOrder(a.first, b.first)) }
}

function layOutWithinLimits(graph: Graph): GraphLayout {
  try {
    if (graph.nodes.length + graph.edges.length <= MAX_PARTS) return layOutGraph(graph)
  } catch (error) {
    if (!(error instanceof LimitError)) throw error
  }
  throw new EditError(t('That is too much to lay out at once. Select a part of it.'))
}

/** Arranges the selection in rows that follow its arrows, and fits its frames around what they hold. Gives its bounds. */
export function layOut(parts: Selecting, direction: Direction): Bounds | null {
  const { board, selection } = parts
  const { around, tops } = outermost(
    board,
    selection.now.unlocked.filter((shape) => !isTied(shape)),
  )
  const { frames, units } = partsOf(
    parts,
    tops.filter(({ locked }) => !locked),
  )
  const nodeOf = new Map<string, Unit | Shape>(frames.map((frame) => [frame.id, frame]))
  for (const unit of units) for (const { id } of withContent(board, unit.shapes)) nodeOf.set(id, unit)
  // The layout depends on the arrows' order, and the board lists them as they were last changed.
  const arrows = [...new Set([...nodeOf.keys()].flatMap((id) => board.arrowsAt(id)))].sort(compareOrder)
  const links = arrows.flatMap((arrow) => {
    const [from, to] = [board.get(arrow.start?.shape ?? ''), board.get(arrow.end?.shape ?? '')]
    const [source, target] = [nodeOf.get(from?.id ?? ''), nodeOf.get(to?.id ?? '')]
    return from && to && source && target && (source !== target || from === to)
      ? { arrow, from, to, source, target }
      : []
  })
  const parentOf = ({ frame }: Unit | Shape): string | undefined =>
    frame && nodeOf.has(frame) ? frame : undefined
  const { boxes, routes } = layOutWithinLimits({
    direction,
    nodes: units.map((unit) => ({
      id: unit.id,
      width: unit.width,
      height: unit.height,
      parent: parentOf(unit),
    })),
    groups: frames.map((frame) => ({
      id: frame.id,
      parent: parentOf(frame),
      name: { width: board.measure(frame.text, frame.font) * frame.fontSize, height: frame.fontSize * 1.75 },
    })),
    edges: links.map(({ arrow: { id, label }, source, target }) => ({
      ...{ id, source: source.id, target: target.id },
      label: label ? { width: label.width, height: label.height } : undefined,
    })),
  })
  const [before, after] = [
    unionOf([...frames, ...units].map(boundsOfBox)),
    unionOf([...boxes.values()].map(boundsOfBox)),
  ]
  if (!before || !after) return null
  const shift = subtract(boxOf(before), boxOf(after))
  const boxFor = (node: Unit | Shape): Box => {
    const { width, height, ...corner } = boxes.get(node.id) ?? node
    return { ...add(corner, shift), width, height }
  }
  const moved = (shape: Shape, node: Unit | Shape): Tied => {
    const { id, angle, width, height } = shape
    if (node === shape) return { id, angle, ...boxFor(node) }
    // The layout knows only the box around a whole unit.
    const isRound = !fillsItsBox(shape) || Math.abs(node.width - width) + Math.abs(node.height - height) > 1
    return { id, angle, width, height, isRound, ...add(shape, subtract(boxFor(node), node)) }
  }
  const bounds = boundsOfBox({ ...boxOf(after), x: before.minX, y: before.minY })

  board.edit((edit) => {
    let held = bounds
    for (const outer of pathTo(board, around).reverse()) {
      if (encloses(boundsOfBox(outer), held)) break
      held = union(boundsOfBox(outer), expand(held, FRAME_MARGIN))
      edit.update(outer.id, { ...boxOf(held), frame: outer.frame })
    }
    for (const frame of frames) edit.update(frame.id, boxFor(frame))
    edit.move(units.map((unit) => ({ unit: unit.shapes, matrix: translation(subtract(boxFor(unit), unit)) })))
    // On the way, frames have let go of shapes and taken in others.
    for (const { id, frame } of [...frames, ...units.flatMap(({ shapes }) => shapes)])
      edit.update(id, { frame })
    for (const { arrow, from, to, source, target } of links) {
      const route = routes.get(arrow.id)
      if (!route) continue
      const shifted = { ...route, points: route.points.map((point) => add(point, shift)) }
      edit.update(arrow.id, {
        ...arrowAlong(shifted, moved(from, source), moved(to, target)),
        frame: around?.id ?? null,
      })
    }
  })
  return bounds
}
