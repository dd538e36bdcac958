import { newId } from '../../../board/new-id'
import type { ShapeInput, ShapePatch } from '../../../board/shape'
import { colorFrom } from '../../colors'
import type { Diagram } from '../diagram'
import { arrowAlong, layOutGraph, type Direction, type GraphEdge, type Size } from '../graph-layout'
import { table } from '../lenient'
import { plainWords } from '../words'
import { labelWords, LINE_HEIGHT, sizeOfWords } from './labels'

/** What the kinds of diagram that are boxes and arrows have in common. The ids are Mermaid's. */
export interface Chart {
  readonly direction: Direction
  readonly nodes: ChartNode[]
  readonly groups: ChartGroup[]
  readonly edges: ChartEdge[]
}

export interface ChartNode {
  readonly id: string
  readonly parent?: string
  /** Without a size, it gets the one that its words need. */
  readonly look: ShapeInput
}

export interface ChartGroup {
  readonly id: string
  readonly parent?: string
  readonly direction?: Direction
  readonly name: string
  readonly fill?: string
}

export interface ChartEdge extends Pick<GraphEdge, 'source' | 'target' | 'length'> {
  /** Null for one that only steers the layout. */
  readonly look: ShapePatch | null
  readonly startLabel?: string
  readonly endLabel?: string
}

const TEXT = { lineHeight: LINE_HEIGHT, textColor: 'black' } as const
export const NODE = { ...TEXT, fontSize: 16, stroke: 'blue', fill: 'blue', strokeWidth: 1.5 } as const
export const EDGE = { ...TEXT, type: 'arrow', fontSize: 14, strokeWidth: 1.5, endHead: 'triangle' } as const
export const NOTE = { type: 'rectangle', stroke: 'yellow', fill: 'yellow', fontSize: 14 } as const
export const FRAME = { type: 'frame', fontSize: 16, clips: false } as const

const NODE_EMS = 13
/** An arrow's label breaks here, unless the arrow is wide. */
const LABEL_EMS = 11
const WIDE_LABEL_EMS = 26

/** How much wider and higher than its words a kind is, and the share of a side on which an arrow meets its outline. */
const FORMS = table<readonly [across: number, down: number, spread: number]>({
  diamond: [1.75, 1.9, 0],
  ellipse: [1.3, 1.3, 0],
  triangle: [2, 2, 0],
  hexagon: [1.35, 1.1, 0],
  pill: [1.2, 1, 0.3],
  parallelogram: [1.35, 1, 0],
  trapezoid: [1.35, 1, 0],
  class: [1, 1, 0.9],
  subroutine: [1.2, 1, 0.6],
  cylinder: [1, 1.55, 0.4],
  queue: [1.3, 1, 0.4],
  document: [1, 1.3, 0],
  cloud: [1.3, 1.8, 0],
  brace: [1.25, 1, 0.6],
  person: [1.05, 2.2, 0],
})

export function sizeOfNode(look: ShapeInput): Size {
  const [across = 1, down = 1] = FORMS.get(look.type) ?? []
  const words = sizeOfWords(look, look.fontSize ?? NODE.fontSize, look.type === 'class' ? Infinity : NODE_EMS)
  const width = look.width ?? Math.ceil(Math.max(words.width + 32, 64) * across)
  const height = look.height ?? Math.ceil(Math.max(words.height + 28, 48) * down)
  return { width, height: look.type === 'ellipse' ? Math.max(width, height) : height }
}

/** The style that CSS declarations such as `fill:#f9f` ask for. */
export function styleFrom(declarations: readonly string[]): ShapePatch {
  const css = new Map(
    declarations.map((declaration) => {
      const [name = '', value = ''] = declaration.replace(/!important|;/g, '').split(':')
      return [name.trim(), value.trim()]
    }),
  )
  const [fill, stroke, color, dashes] = ['fill', 'stroke', 'color', 'stroke-dasharray'].map((name) =>
    css.get(name),
  )
  const width = parseFloat(css.get('stroke-width') ?? '')
  return {
    ...(fill && { fill: colorFrom(fill) }),
    ...(stroke && { stroke: colorFrom(stroke) }),
    ...(color && { textColor: colorFrom(color) }),
    ...(dashes && /[1-9]/.test(dashes) && { dash: 'dashed' }),
    ...(width > 0 && { strokeWidth: Math.min(width, 20) }),
  }
}

/** Gives the style of something that has some of these classes, and styles of its own. */
export function styling(
  defined: readonly { id: string; styles: readonly string[] }[],
): (styled: { classes: readonly string[]; styles?: readonly string[] }, base?: string) => ShapePatch {
  const byName = new Map(defined.map(({ id, styles }) => [id, styles]))
  return ({ classes, styles = [] }, base = 'default') =>
    styleFrom([...[base, ...classes].flatMap((name) => byName.get(name) ?? []), ...styles])
}

/** Adds a note, with a dotted line to what it is about. */
export function addNote(chart: Chart, text: string, parent?: string, about?: string): void {
  const id = newId()
  chart.nodes.push({ id, parent, look: { ...NOTE, ...labelWords(text) } })
  if (about) chart.edges.push({ source: about, target: id, look: { dash: 'dotted', endHead: 'none' } })
}

const smallSize = (text?: string): Size | undefined => {
  const { width, height } = sizeOfWords({ text }, EDGE.fontSize)
  return text ? { width: width + 8, height } : undefined
}

function labelSize(look: ShapePatch | null): Size | undefined {
  if (!look?.text) return undefined
  const { width } = sizeOfWords(look, EDGE.fontSize, WIDE_LABEL_EMS)
  return { width, height: sizeOfWords(look, EDGE.fontSize, LABEL_EMS).height }
}

/** Lays a chart out, and adds it as frames, shapes and tied arrows. */
export function drawChart({ direction, nodes, groups, edges }: Chart, diagram: Diagram): void {
  const parents = new Set([...nodes, ...groups].map(({ parent }) => parent))
  const nameSize = (text: string): Size => ({
    width: sizeOfWords({ text }, FRAME.fontSize).width,
    height: text ? FRAME.fontSize * 1.75 : 0,
  })
  const { boxes, routes } = layOutGraph({
    direction,
    nodes: [
      ...nodes.map(({ id, parent, look }) => ({
        id,
        parent,
        ...sizeOfNode(look),
        spread: FORMS.get(look.type)?.[2],
      })),
      ...groups.flatMap(({ id, parent, name }) =>
        parents.has(id) ? [] : { id, parent, width: nameSize(name).width + 64, height: 64 },
      ),
    ],
    groups: groups.flatMap(({ name, ...group }) =>
      parents.has(group.id) ? { ...group, name: nameSize(name) } : [],
    ),
    edges: edges.map(({ look, startLabel, endLabel, ...edge }, at) => ({
      ...{ ...edge, id: String(at), label: labelSize(look) },
      ...{ startLabel: smallSize(startLabel), endLabel: smallSize(endLabel) },
    })),
  })
  const placed = new Map([...boxes].map(([key, box]) => [key, { ...box, id: newId() }]))
  const frames = new Map(
    [...groups, ...nodes].map(({ id, parent }) => [
      id,
      parent === undefined ? undefined : placed.get(parent)?.id,
    ]),
  )
  // The words at an arrow's end are grouped with the shape there, so that they move with it.
  const grouped = new Set(
    edges.flatMap((edge) => [edge.startLabel && edge.source, edge.endLabel && edge.target]),
  )
  function add(key: string, look: ShapeInput): void {
    const place = placed.get(key)
    if (place)
      diagram.add({ ...look, ...place, frame: frames.get(key), groups: grouped.has(key) ? [place.id] : [] })
  }
  for (const { id, name, fill = 'none' } of groups) add(id, { ...FRAME, text: name, fill })
  for (const { id, look } of nodes) add(id, { ...NODE, ...look })

  const round = new Set(nodes.flatMap(({ id, look }) => (FORMS.get(look.type)?.[2] === 0 ? id : [])))
  for (const [at, edge] of edges.entries()) {
    const [route, source, target] = [routes.get(String(at)), placed.get(edge.source), placed.get(edge.target)]
    if (!edge.look || !route || !source || !target) continue
    const ties = arrowAlong(
      route,
      { ...source, isRound: round.has(edge.source) },
      { ...target, isRound: round.has(edge.target) },
    )
    diagram.add({ ...EDGE, ...edge.look, ...ties, id: newId() })
    for (const [label, key, { id }] of [
      ['startLabel', edge.source, source],
      ['endLabel', edge.target, target],
    ] as const) {
      const [middle, size] = [route[label], smallSize(edge[label])]
      if (!middle || !size) continue
      diagram.add({
        ...{ id: newId(), type: 'text', ...plainWords(edge[label] ?? ''), fontSize: EDGE.fontSize, ...size },
        ...{
          x: middle.x - size.width / 2,
          y: middle.y - size.height / 2,
          frame: frames.get(key),
          groups: [id],
        },
      })
    }
  }
}
