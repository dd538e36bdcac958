import * as v from 'valibot'
import { add, rotate, type Point } from '../../../board/geometry/point'
import { boundsOfPoints, centerOf } from '../../../board/geometry/bounds'
import { newId } from '../../../board/new-id'
import { blobOfDataUrl } from '../../byte-string'
import { STAND_IN_STYLE, type Drawing, type FileShape } from '../../drawing'
import { tally } from '../../notices'
import { between, Diagram, freeEnd, tiedEnd, type End } from '../diagram'
import { flag, list, maybe, number, string, table } from '../lenient'
import { plainWords } from '../words'
import { inkOf, type Body } from './shapes'
import { alignmentOf, colorOf, dashOf, fontOf, headOf, noteColorOf, paleOf } from './styles'

const SMALL = { stroke: 3, text: 24, note: 20 }
const SIZES = table({ medium: { stroke: 5, text: 41, note: 30 }, large: { stroke: 7, text: 82, note: 40 } })

const Pair = v.pipe(
  list(v.number()),
  v.transform(([x = 0, y = 0, pressure = 0.5]) => ({ x, y, pressure })),
)
const pair = v.optional(Pair, [])
const Handle = v.object({ point: pair, bindingId: string() })
const OldShape = v.object({
  ...{ id: string(), type: v.string(), parentId: string(), childIndex: number(), isLocked: flag() },
  ...{ point: pair, size: pair, radius: pair, points: list(Pair), rotation: number(), bend: number() },
  ...{ text: string(), label: string(), assetId: string() },
  handles: maybe(v.object({ start: Handle, end: Handle, bend: maybe(Handle) })),
  decorations: maybe(v.object({ start: string(), end: string() })),
  style: v.object({
    ...{ color: string(), size: string(), dash: string(), font: string(), textAlign: string() },
    ...{ isFilled: flag(), scale: number(1) },
  }),
})
type OldShape = v.InferOutput<typeof OldShape>

const OldDocument = v.object({
  name: string(),
  assets: maybe(v.record(v.string(), v.object({ src: string() }))),
  pages: v.record(
    v.string(),
    v.object({
      ...{ name: string(), childIndex: number(), shapes: v.record(v.string(), maybe(OldShape)) },
      bindings: maybe(v.record(v.string(), v.object({ toId: string(), point: pair }))),
    }),
  ),
})

function lookOf({ style, text, label, type }: OldShape): Omit<Body, 'type'> {
  const size = SIZES.get(style.size) ?? SMALL
  return {
    ...{ stroke: colorOf(style.color), strokeWidth: size.stroke, dash: dashOf(style.dash) },
    ...{
      fill: style.isFilled ? paleOf(style.color) : 'none',
      font: fontOf(style.font),
      ...plainWords(text || label),
    },
    fontSize: (type === 'sticky' ? size.note : size.text) * style.scale,
  }
}

function bodyOf(shape: OldShape, source: string, diagram: Diagram): Body | null {
  const { type, point, rotation: angle, style } = shape
  const [width, height] =
    type === 'ellipse' ? [shape.radius.x * 2, shape.radius.y * 2] : [shape.size.x, shape.size.y]
  const boxed = { ...lookOf(shape), x: point.x, y: point.y, width, height, angle }
  if (type === 'rectangle' || type === 'ellipse' || type === 'triangle') return { ...boxed, type }
  if (type === 'text') return { ...boxed, type, align: 'start' }
  if (type === 'sticky')
    return {
      ...boxed,
      type: 'note',
      fill: noteColorOf(style.color),
      align: alignmentOf(style.textAlign || 'start'),
    }
  if (type === 'image') return { ...boxed, ...diagram.picture(blobOfDataUrl(source)) }
  if (type === 'draw') {
    const middle = centerOf(boundsOfPoints(shape.points))
    const ink = inkOf(
      shape.points.map((sample) => ({ ...sample, ...add(point, rotate(sample, angle, middle)) })),
      diagram,
    )
    return ink && { ...lookOf(shape), type: 'pen', ...ink }
  }
  tally(diagram.notices, 'standIn')
  return { ...boxed, ...STAND_IN_STYLE, text: type }
}

/** Reads a document of tldraw 1, from 2021 and 2022. A group's shapes are placed on the page, like all others. */
export function readOldTldraw(document: unknown): Drawing {
  const { pages, assets = {} } = v.parse(OldDocument, document)
  const diagram = new Diagram()
  for (const page of Object.values(pages).sort((a, b) => a.childIndex - b.childIndex)) {
    diagram.startPage(page.name)
    const all = Object.entries(page.shapes).flatMap(([id, shape]) => {
      if (!shape) tally(diagram.notices, 'unreadable')
      return shape ? { ...shape, id } : []
    })
    const groups = new Map(
      all
        .filter(({ type }) => type === 'group')
        .map(({ id, childIndex }) => [id, { id: newId(), childIndex }]),
    )
    const depthOf = ({ parentId, childIndex }: OldShape): number =>
      groups.get(parentId)?.childIndex ?? childIndex
    const shapes = all
      .filter(({ type }) => type !== 'group')
      .sort((a, b) => depthOf(a) - depthOf(b) || a.childIndex - b.childIndex)
    const made = new Map<string, FileShape>()
    for (const shape of shapes) {
      const body = !shape.handles && bodyOf(shape, assets[shape.assetId]?.src ?? '', diagram)
      if (body) made.set(shape.id, { id: newId(), ...body })
    }
    const endOf = ({ point, bindingId }: v.InferOutput<typeof Handle>, origin: Point): End => {
      const binding = page.bindings?.[bindingId]
      const target = binding && made.get(binding.toId)
      return target
        ? tiedEnd(target, { x: binding.point.x, y: binding.point.y })
        : freeEnd(add(origin, point))
    }
    for (const shape of shapes) {
      const { handles, point, decorations, bend } = shape
      const bends = bend && handles?.bend ? [add(point, handles.bend.point)] : []
      const whole: FileShape | undefined = handles
        ? {
            ...{
              id: newId(),
              type: 'arrow',
              ...lookOf(shape),
              route: bends.length > 0 ? 'curved' : 'straight',
            },
            ...between(endOf(handles.start, point), bends, endOf(handles.end, point)),
            ...{ startHead: headOf(decorations?.start), endHead: headOf(decorations?.end) },
          }
        : made.get(shape.id)
      const group = groups.get(shape.parentId)
      if (whole) diagram.add({ ...whole, locked: shape.isLocked, groups: group ? [group.id] : [] })
    }
  }
  return diagram.finish()
}
