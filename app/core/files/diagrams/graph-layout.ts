import { layered, type Dir, type LayoutModelNode, type Size } from '@mermaid-js/core/layout'
import RBush from 'rbush'
import { boundsOfBox, boundsOfPoints, unionOf, type Bounds, type Box } from '../../board/geometry/bounds'
import { clamp, type Point } from '../../board/geometry/point'
import { firstOf, lastOf, segmentsOf } from '../../board/geometry/polyline'
import { shareAt } from '../../board/placement'
import type { ShapePatch } from '../../board/shape'
import { between, tiedEnd, type End, type Target } from './diagram'

export type { Size }
export type Direction = Dir

export interface GraphNode extends Size {
  readonly id: string
  readonly parent?: string
  /** The share of its side over which arrows may spread. */
  readonly spread?: number
}

/** A frame, which is made to fit what it holds. */
export interface GraphGroup {
  readonly id: string
  readonly parent?: string
  readonly direction?: Direction
  readonly name: Size
}

export interface GraphEdge {
  readonly id: string
  readonly source: string
  readonly target: string
  /** The fewest rows that it spans. */
  readonly length?: number
  readonly label?: Size
  readonly startLabel?: Size
  readonly endLabel?: Size
}

export interface Graph {
  readonly direction: Direction
  readonly nodes: readonly GraphNode[]
  readonly groups: readonly GraphGroup[]
  readonly edges: readonly GraphEdge[]
}

/** An edge's corners, and the middles of the labels at its ends. */
export interface Route {
  readonly points: readonly Point[]
  /** Labelled arrows that run side by side need the room that the layout gave them. */
  readonly keepsBends?: boolean
  readonly startLabel?: Point
  readonly endLabel?: Point
}

export interface GraphLayout {
  /** Of nodes and groups. */
  readonly boxes: ReadonlyMap<string, Box>
  readonly routes: ReadonlyMap<string, Route>
}

/** A shape at an arrow's end. It `isRound` if its outline leaves the sides of its box. */
export type Tied = Target & Box & { readonly isRound?: boolean }

const SPACING = { node: 48, rank: 72, edge: 24 }
const PADDING = 28
const LABEL_MARGIN = 16
const HEAD_ROOM = 24

const boxAround = ({ x, y, width, height }: LayoutModelNode, above = 0): Box => ({
  x: x - width / 2,
  y: y - height / 2 + above,
  width,
  height: height - above,
})

function layOutOnce(
  { direction, nodes, groups, edges }: Graph,
  indents: ReadonlyMap<string, number>,
): GraphLayout {
  const isDown = direction === 'TB' || direction === 'BT'
  const model = layered({
    direction,
    spacing: SPACING,
    routing: 'stepped',
    headRoom: HEAD_ROOM,
    nodes: nodes.map(({ spread = 0.6, ...node }) => ({
      ...node,
      span: spread * (isDown ? node.width : node.height),
    })),
    groups: groups.map(({ name, ...group }) => ({
      ...group,
      title: name,
      titlePosition: 'top-left',
      padding: {
        top: PADDING + name.height,
        right: PADDING,
        bottom: PADDING,
        left: PADDING + (indents.get(group.id) ?? 0),
      },
    })),
    edges: edges.map(({ length = 1, label, ...edge }) => ({
      ...edge,
      minLen: length,
      label: label && { width: label.width + LABEL_MARGIN, height: label.height + LABEL_MARGIN },
    })),
  })
  const boxes = new Map([...model.nodes].map(([id, node]) => [id, boxAround(node)]))
  for (const { id, name } of groups) {
    const group = model.groups.get(id)
    // A frame's name stands above it.
    if (group) boxes.set(id, boxAround(group, name.height))
  }
  const routes = new Map<string, Route>(model.edges)
  const lastBetween = new Map<string, string>()
  for (const { id, source, target, label } of edges) {
    if (!label || source === target) continue
    const twin = lastBetween.get(`${source}\n${target}`)
    lastBetween.set(`${source}\n${target}`, id)
    for (const one of twin ? [twin, id] : [])
      routes.set(one, { points: [], ...routes.get(one), keepsBends: true })
  }
  return { boxes, routes }
}

/** How far to move the content of each frame to the right, so that the arrows into it miss its name. */
function indentsFor({ groups }: Graph, { boxes, routes }: GraphLayout): Map<string, number> {
  const legs = new RBush<Bounds>().load(
    [...routes.values()].flatMap(({ points }) => segmentsOf(points).map(boundsOfPoints)),
  )
  const indents = new Map<string, number>()
  for (const { id, name } of groups) {
    const { x = 0, y = 0 } = boxes.get(id) ?? {}
    const room = boundsOfBox({
      x,
      y: y - name.height,
      width: name.width + LABEL_MARGIN / 2,
      height: name.height / 2,
    })
    const struck = name.width > 0 && unionOf(legs.search(room).filter(({ minX }) => minX >= x))
    if (struck) indents.set(id, room.maxX - struck.minX)
  }
  return indents
}

/** Arranges a graph in rows, with Mermaid's layout engine. Its edges turn at right angles, clear of the nodes. */
export function layOutGraph(graph: Graph): GraphLayout {
  const layout = layOutOnce(graph, new Map())
  const indents = indentsFor(graph, layout)
  return indents.size > 0 ? layOutOnce(graph, indents) : layout
}

function endOn(target: Target & Box, point: Point): End {
  const { x, y } = shareAt({ angle: 0, ...target }, point)
  return tiedEnd(target, { x: clamp(x || 0, 0, 1), y: clamp(y || 0, 0, 1) }, true)
}

/**
 * The fields of an arrow that leaves and arrives where a route does. It finds the way between by itself, so it stays
 * tidy when a shape is moved. On a round or pointed shape, and for a loop, it also finds where to end.
 */
export function arrowAlong({ points, keepsBends }: Route, source: Tied, target: Tied): ShapePatch {
  const endAt = (shape: Tied, point: Point): End =>
    shape.isRound || source.id === target.id ? tiedEnd(shape) : endOn(shape, point)
  const bends = keepsBends ? points.slice(1, -1).map(({ x, y }) => ({ x, y })) : []
  return {
    route: 'elbow',
    labelAt: null,
    ...between(endAt(source, firstOf(points)), bends, endAt(target, lastOf(points))),
  }
}
