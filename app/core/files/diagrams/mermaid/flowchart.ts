import type { ShapeInput, ShapePatch } from '../../../board/shape'
import type { Head } from '../../../board/style'
import { tally } from '../../notices'
import type { Diagram } from '../diagram'
import type { Direction } from '../graph-layout'
import { table } from '../lenient'
import { styling, type Chart, type ChartEdge } from './chart'
import { labelWords } from './labels'
import type { FlowModel } from './models'

/** Mermaid's names for shapes, by the nearest of ours. Any other is a rectangle. */
const SHAPES: readonly (readonly [names: string, look: ShapeInput])[] = [
  ['round rounded event', { type: 'rectangle', rounding: 12 }],
  ['stadium terminal pill delay half-rounded-rectangle ellipse', { type: 'pill' }],
  ['subroutine fr-rect subprocess subproc framed-rectangle', { type: 'subroutine' }],
  ['cylinder cyl db database lin-cyl disk lined-cylinder datastore data-store', { type: 'cylinder' }],
  ['h-cyl das horizontal-cylinder bow-rect stored-data bow-tie-rectangle', { type: 'queue' }],
  ['circle circ sm-circ start small-circle f-circ junction filled-circle', { type: 'ellipse' }],
  ['cross-circ summary crossed-circle', { type: 'ellipse' }],
  ['doublecircle dbl-circ double-circle fr-circ stop framed-circle', { type: 'ellipse', strokeWidth: 4 }],
  ['diamond diam decision question', { type: 'diamond' }],
  ['hexagon hex prepare', { type: 'hexagon' }],
  ['lean_right lean-r lean-right in-out', { type: 'parallelogram' }],
  ['lean_left lean-l lean-left out-in', { type: 'parallelogram', flipX: true }],
  ['trapezoid trap-b priority trapezoid-bottom', { type: 'trapezoid' }],
  ['inv_trapezoid trap-t manual trapezoid-top inv-trapezoid', { type: 'trapezoid', flipY: true }],
  ['tri extract triangle', { type: 'triangle' }],
  ['flip-tri manual-file flipped-triangle', { type: 'triangle', flipY: true }],
  ['doc document docs documents st-doc stacked-document', { type: 'document' }],
  ['lin-doc lined-document tag-doc tagged-document', { type: 'document' }],
  ['brace comment brace-l brace-r braces', { type: 'brace' }],
  ['cloud', { type: 'cloud' }],
  ['person', { type: 'person' }],
  ['text', { type: 'rectangle', stroke: 'none', fill: 'none' }],
]
const LOOKS = new Map(SHAPES.flatMap(([names, look]) => names.split(' ').map((name) => [name, look])))
const HEADS = table<Head>({ point: 'triangle', circle: 'circle', cross: 'one' })
const STROKES = table<ShapePatch>({ dotted: { dash: 'dashed' }, thick: { strokeWidth: 3 } })
const DIRECTIONS = table<Direction>({ TB: 'TB', TD: 'TB', BT: 'BT', LR: 'LR', RL: 'RL' })

export function flowChart(model: FlowModel, diagram: Diagram): Chart {
  const styleOf = styling(model.classes)
  const groupIds = new Set(model.subgraphs.map(({ id }) => id))
  const parents = new Map(model.subgraphs.flatMap(({ id, nodes }) => nodes.map((node) => [node, id])))
  const ownStyles = new Map(model.vertices.map(({ id, styles }) => [id, styles]))

  const vertices = model.vertices.filter(({ id }) => !groupIds.has(id))
  for (const { img } of vertices) if (img) tally(diagram.notices, 'missingPicture')
  const nodes = vertices.map((vertex) => ({
    id: vertex.id,
    parent: parents.get(vertex.id),
    look: {
      ...(LOOKS.get(vertex.type ?? '') ?? { type: 'rectangle' }),
      ...labelWords(vertex.text, vertex.labelType === 'markdown'),
      ...styleOf(vertex),
      link: diagram.link(vertex.link),
    },
  }))
  const groups = model.subgraphs.toReversed().map(({ id, title, labelType, dir = '', classes }) => ({
    id,
    parent: parents.get(id),
    name: labelWords(title, labelType === 'markdown').text,
    direction: DIRECTIONS.get(dir),
    fill: styleOf({ classes, styles: ownStyles.get(id) }, '').fill,
  }))
  const edges = model.edges.map((edge): ChartEdge => {
    const head = HEADS.get(edge.type.split('_').at(-1) ?? '') ?? 'none'
    const look: ShapePatch = {
      ...labelWords(edge.text, edge.labelType === 'markdown'),
      ...STROKES.get(edge.stroke),
      ...styleOf(
        { classes: edge.classes, styles: [...(model.defaultStyle ?? []), ...(edge.style ?? [])] },
        '',
      ),
      ...{ fill: 'none', startHead: edge.type.startsWith('double') ? head : 'none', endHead: head },
    }
    return {
      source: edge.start,
      target: edge.end,
      length: edge.length,
      look: edge.stroke === 'invisible' ? null : look,
    }
  })
  return { direction: DIRECTIONS.get(model.direction) ?? 'TB', nodes, groups, edges }
}
