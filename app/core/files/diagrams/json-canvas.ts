import RBush from 'rbush'
import * as v from 'valibot'
import { boundsOfBox, encloses, type Bounds } from '../../board/geometry/bounds'
import { newId } from '../../board/new-id'
import type { Color } from '../../board/palette'
import { LIMITS } from '../../board/shape'
import { readMarkdown } from '../../board/text/markdown-reader'
import { colorFrom } from '../colors'
import type { Drawing, FileShape } from '../drawing'
import { tally } from '../notices'
import { Refusal } from '../refusal'
import { between, Diagram, tiedEnd, type End } from './diagram'
import { list, maybe, string, table } from './lenient'

const PRESETS = table({ 1: 'red', 2: 'orange', 3: 'yellow', 4: 'green', 5: 'teal', 6: 'violet' })
const SIDES = table({
  top: { x: 0.5, y: 0 },
  right: { x: 1, y: 0.5 },
  bottom: { x: 0.5, y: 1 },
  left: { x: 0, y: 0.5 },
})
const CARD = { type: 'rectangle', rounding: 8, fontSize: 15, lineHeight: 1.4, textColor: 'black' } as const

const Node = v.object({
  ...{
    id: v.string(),
    type: v.string(),
    x: v.number(),
    y: v.number(),
    width: v.number(),
    height: v.number(),
  },
  ...{ color: string(), text: string(), file: string(), subpath: string(), url: string(), label: string() },
})
const Edge = v.object({
  ...{ fromNode: v.string(), fromSide: string(), fromEnd: string('none') },
  ...{ toNode: v.string(), toSide: string(), toEnd: string('arrow'), color: string(), label: string() },
})
const Canvas = v.object({ nodes: list(maybe(Node)), edges: list(maybe(Edge)) })

const colorOf = (color: string): Color => PRESETS.get(color) ?? (color ? colorFrom(color) : 'grey')

function lookOf(node: v.InferOutput<typeof Node>, diagram: Diagram): Omit<FileShape, 'id'> {
  const stroke = colorOf(node.color)
  const tint = stroke.startsWith('#') ? `${stroke.slice(0, 7)}22` : stroke
  if (node.type === 'group')
    return { type: 'frame', text: node.label, fill: node.color ? tint : 'none', fontSize: 16 }
  const card = { ...CARD, stroke, fill: node.color ? tint : 'white' }
  if (node.type === 'link') return { ...card, text: node.url, link: diagram.link(node.url) }
  if (node.text.length > LIMITS.textLength) throw new Refusal('text')
  if (node.type === 'text')
    return { ...card, ...readMarkdown(node.text), keepsSize: true, align: 'start', verticalAlign: 'start' }
  // A canvas only names its files.
  tally(diagram.notices, 'standIn')
  return { ...card, dash: 'dashed', text: node.file + node.subpath }
}

/** Reads JSON Canvas 1.0, which Obsidian writes. A group holds whatever lies within it. */
export function readJsonCanvas(json: unknown): Drawing {
  const { nodes, edges } = v.parse(Canvas, json)
  const diagram = new Diagram()
  diagram.startPage('')
  const shapes = new Map<string, FileShape & Bounds>()
  for (const node of nodes) {
    if (!node) tally(diagram.notices, 'unreadable')
    else {
      const { x, y, width, height } = node
      const key = shapes.has(node.id) ? newId() : node.id
      shapes.set(key, { id: newId(), x, y, width, height, ...boundsOfBox(node), ...lookOf(node, diagram) })
    }
  }
  const groups = new RBush<FileShape & Bounds>().load(
    [...shapes.values()].filter(({ type }) => type === 'frame'),
  )
  for (const shape of shapes.values()) {
    const [holder] = groups
      .search(shape)
      .filter((group) => encloses(group, shape) && !encloses(shape, group))
      .sort((a, b) => (a.width ?? 0) - (b.width ?? 0))
    diagram.add({ ...shape, frame: holder?.id })
  }

  function endAt(node = '', side = ''): End | undefined {
    const shape = shapes.get(node)
    return shape && tiedEnd(shape, SIDES.get(side), SIDES.has(side))
  }
  const headOf = (end: string): FileShape['endHead'] => (end === 'arrow' ? 'triangle' : 'none')
  for (const edge of edges) {
    const [start, end] = [endAt(edge?.fromNode, edge?.fromSide), endAt(edge?.toNode, edge?.toSide)]
    if (!edge || !start || !end) tally(diagram.notices, 'unreadable')
    else
      diagram.add({
        ...{ id: newId(), type: 'arrow', route: 'elbow', ...between(start, [], end) },
        ...{ startHead: headOf(edge.fromEnd), endHead: headOf(edge.toEnd), stroke: colorOf(edge.color) },
        ...{ text: edge.label, fontSize: 14, textColor: 'black' },
      })
  }
  return diagram.finish()
}
