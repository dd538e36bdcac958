import type { Box } from '../../../board/geometry/bounds'
import type { ClosedType } from '../../../board/kinds/stencil-types'
import { newId } from '../../../board/new-id'
import { middleOf, placeLine } from '../../../board/placement'
import { blobOfDataUrl } from '../../byte-string'
import type { FileShape } from '../../drawing'
import { tally } from '../../notices'
import type { Diagram } from '../diagram'
import { WordsBuilder } from '../words'
import type { Cell } from './cells'
import { labelOf, textIn, widthOf, type Label } from './labels'
import type { Style } from './style'

/** The names are what follows a stencil's library, so `mxgraph.flowchart.decision` is found as `decision`. */
const NEAREST: readonly (readonly [ClosedType, RegExp])[] = [
  ['rectangle', /^(rect|rectangle|label|text|edgeLabel|ext|partialRectangle|note2?|card|umlFrame|folder|module|component|process2|tableRow|table|html)$/],
  ['ellipse', /^(ellipse|doubleEllipse|(start|end)State|start_[12]|on-page_reference|orEllipse|sumEllipse)$/],
  ['diamond', /^(rhombus|decision)$/],
  ['triangle', /^(triangle|extract_or_measurement)$/],
  ['pill', /^(terminator|delay)$/],
  ['parallelogram', /^(parallelogram|data)$/],
  ['trapezoid', /^(trapezoid|manual_operation)$/],
  ['hexagon', /^(hexagon|preparation)$/],
  ['cylinder', /^(cylinder[23]?|datastore|database)$/],
  ['queue', /^direct_data$/],
  ['document', /^(document2?|multi-document)$/],
  ['subroutine', /^(process|predefined_process)$/],
  ['cloud', /^cloud$/],
  ['person', /^(actor|umlActor|person2?)$/],
  ['star', /^star$/],
  ['block-arrow', /^(singleArrow|step)$/],
  ['speech-bubble', /^(callout|(rect|oval|roundRect)Callout)$/],
  ['lifeline', /^umlLifeline$/],
] // prettier-ignore
const QUARTER_TURNS = ['east', 'south', 'west', 'north']
const UNPAINTED = /^(text|edgeLabel|group)$/
const MIN_LIFELINE_WIDTH = 90

export const isLane = ({ style }: Cell): boolean => style.shape === 'swimlane'

/** A lane that stacks lines of text, as a class or an entity does. */
export const isList = (cell: Cell, children: readonly Cell[]): boolean =>
  isLane(cell) &&
  cell.style.get('childLayout') === 'stackLayout' &&
  children.length > 0 &&
  children.every(({ style }) => style.shape === 'text' || style.shape === 'line')

export function listFrom(cell: Cell, box: Box, rows: readonly Cell[]): FileShape {
  const [title, words] = [labelOf(cell), new WordsBuilder()]
  words.addWords(title)
  words.add('\n\n')
  for (const row of rows) {
    words.addWords(labelOf(row))
    words.add('\n')
  }
  const look = { ...cell.style.line(), fill: cell.style.color('fillColor', 'white') }
  return {
    id: newId(),
    type: 'class',
    ...box,
    ...look,
    ...title,
    ...words.finish(),
    keepsSize: true,
    align: 'start',
    verticalAlign: 'start',
  }
}

/** A lane or a container as a frame. A frame's name stands above it, which is where a lane's heading was. */
export function frameFrom(cell: Cell, box: Box): [FileShape, ...FileShape[]] {
  const { style } = cell
  const [id, label] = [newId(), labelOf(cell)]
  const name = { text: label.text.replaceAll('\n', ' '), fontSize: Math.max(label.fontSize, 12) }
  const fill = style.color(isLane(cell) ? 'swimlaneFillColor' : 'fillColor', 'none')
  const frame = { id, type: 'frame', ...box, fill: fill === 'white' ? 'none' : fill }
  if (!isLane(cell)) return [{ ...frame, ...name }]
  const heading = style.number('startSize', 23)
  if (style.isOn('horizontal', true))
    return [
      {
        ...frame,
        ...name,
        y: box.y + Math.min(heading, box.height),
        height: Math.max(0, box.height - heading),
      },
    ]
  const { x, y } = middleOf({ ...box, width: heading })
  const band = {
    x: x - box.height / 2,
    y: y - heading / 2,
    width: box.height,
    height: heading,
    angle: -Math.PI / 2,
  }
  const look = { ...style.line(), fill: style.color('fillColor', 'white') }
  return [frame, { id: newId(), type: 'rectangle', ...band, ...look, ...label, frame: id }]
}

/** A shape that points elsewhere is ours, turned, in the same box. */
function turned(box: Box, style: Style, type: string): Box & { angle: number } {
  const pointing = Math.max(0, QUARTER_TURNS.indexOf(style.get('direction') ?? ''))
  const isRound = type === 'rectangle' || type === 'ellipse' || type === 'diamond' || type === 'image'
  // Their triangle points east, and ours north.
  const quarters = isRound ? 0 : (pointing + (type === 'triangle' ? 1 : 0)) % 4
  const angle = ((style.number('rotation') % 360) / 180 + quarters / 2) * Math.PI
  const [width, height] = quarters % 2 ? [box.height, box.width] : [box.width, box.height]
  const { x, y } = middleOf(box)
  return { x: x - width / 2, y: y - height / 2, width, height, angle }
}

function bodyOf({ style }: Cell, box: Box, diagram: Diagram): Omit<FileShape, 'id'> {
  const name = style.shape.replace(/^.*\./, '')
  const picture = blobOfDataUrl((style.get('image') ?? '').replace(/^(data:[^,]*),(?![%<])/, '$1;base64,'))
  if (picture && name === 'image') return { ...diagram.picture(picture), ...turned(box, style, 'image') }
  if (name === 'line') {
    const [{ x, y }, isUpright] = [middleOf(box), /north|south/.test(style.get('direction') ?? '')]
    const ends = isUpright
      ? [
          { x, y: box.y },
          { x, y: box.y + box.height },
        ]
      : [
          { x: box.x, y },
          { x: box.x + box.width, y },
        ]
    return { type: 'line', ...placeLine(ends), ...style.line() }
  }
  const known = NEAREST.find(([, names]) => names.test(name))?.[0]
  const [type, isUnpainted] = [known ?? 'rectangle', UNPAINTED.test(name)]
  if (!known && !isUnpainted) tally(diagram.notices, 'standIn')
  const arc = style.number('arcSize', 15)
  const radius = style.isOn('absoluteArcSize') ? arc / 2 : (Math.min(box.width, box.height) * arc) / 100
  const width = type === 'lifeline' ? Math.max(box.width, MIN_LIFELINE_WIDTH) : box.width
  return {
    ...{
      type,
      ...turned({ ...box, x: box.x + (box.width - width) / 2, width }, style, type),
      ...style.line(),
    },
    ...(isUnpainted && { stroke: style.color('strokeColor', 'none') }),
    ...(!known && !isUnpainted && { dash: 'dashed', stroke: 'grey' }),
    fill: style.color('fillColor', isUnpainted || name === 'umlFrame' ? 'none' : 'white'),
    ...(name === 'umlFrame' && { fill: 'none' }),
    rounding: style.isOn('rounded') ? Math.max(0, radius) : 0,
    flipX: style.isOn('flipH'),
    flipY: style.isOn('flipV'),
  }
}

/** The box beside a shape that its label is aligned in, or null for a label that lies on it. */
function boxBeside(box: Box, style: Style): Box | null {
  const across = ['left', 'center', 'right'].indexOf(style.get('labelPosition') ?? 'center') - 1
  const down = ['top', 'middle', 'bottom'].indexOf(style.get('verticalLabelPosition') ?? 'middle') - 1
  if (across < -1 || down < -1 || (across === 0 && down === 0)) return null
  return { ...box, x: box.x + across * (box.width + 4), y: box.y + down * (box.height + 4) }
}

function withLabel(body: FileShape, label: Label, box: Box, style: Style): [FileShape, ...FileShape[]] {
  if (!label.text) return [body]
  const beside = boxBeside(box, style)
  const overflows = style.get('whiteSpace') !== 'wrap' && widthOf(label) > box.width
  const isTurned = body.angle !== (style.number('rotation') / 180) * Math.PI && !style.isOn('rotation')
  const isHeld = body.type === 'lifeline' || !(beside || overflows || isTurned || body.image || body.points)
  if (isHeld)
    return [
      {
        ...body,
        ...label,
        keepsSize: body.type !== 'lifeline',
        ...(style.shape === 'umlFrame' && { align: 'start', verticalAlign: 'start' }),
      },
    ]
  const text = textIn(beside ?? box, label)
  if (body.stroke === 'none' && body.fill === 'none') return [{ ...text, id: body.id, angle: body.angle }]
  const groups = [newId()]
  return [
    { ...body, groups },
    { ...text, groups },
  ]
}

/** A vertex's shape, and then its label's if that stands apart. */
export function shapesFrom(cell: Cell, box: Box, diagram: Diagram): [FileShape, ...FileShape[]] {
  const body = { id: newId(), ...bodyOf(cell, box, diagram), link: diagram.link(cell.attributes.link) }
  return withLabel(body, labelOf(cell), box, cell.style)
}
