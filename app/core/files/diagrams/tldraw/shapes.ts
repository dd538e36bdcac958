import { add, rotate, type Point } from '../../../board/geometry/point'
import { packInk, type InkSample } from '../../../board/ink'
import { placeLine, type TurnedBox } from '../../../board/placement'
import { LIMITS } from '../../../board/shape'
import type { Style } from '../../../board/style'
import { blobOfDataUrl } from '../../byte-string'
import { STAND_IN_STYLE, type FileShape } from '../../drawing'
import { tally } from '../../notices'
import type { Diagram } from '../diagram'
import { table } from '../lenient'
import { plainWords, type Words } from '../words'
import { richWords, samplesOf } from './contents'
import type { TlShape } from './records'
import { alignmentOf, colorOf, dashOf, fillOf, fontOf, GEOS, noteColorOf } from './styles'

export type Body = Omit<FileShape, 'id'>

/** Where a shape's own origin is on its page, and how it is turned about that. */
export interface Pose extends Point {
  readonly angle: number
}

const MEDIUM = { stroke: 3.5, text: 24, label: 22, arrow: 20 }
const SIZES = table({
  s: { stroke: 2, text: 18, label: 18, arrow: 18 },
  l: { stroke: 5, text: 36, label: 26, arrow: 24 },
  xl: { stroke: 10, text: 44, label: 32, arrow: 28 },
})
const NOTE_SIDE = 200
const HIGHLIGHT_EMS = 1.12

export const onPage = (pose: Pose, point: Point): Point => add(pose, rotate(point, pose.angle))
export const byIndex = (a: { index: string }, b: { index: string }): number => (a.index < b.index ? -1 : 1)

const sizeOf = ({ size, scale }: TlShape['props'], of: keyof typeof MEDIUM): number =>
  (SIZES.get(size) ?? MEDIUM)[of] * Math.abs(scale)

function boxAt(pose: Pose, width: number, height: number, quarters = 0): TurnedBox {
  const { x, y } = onPage(pose, { x: width / 2, y: height / 2 })
  const [across, down] = quarters % 2 ? [height, width] : [width, height]
  const angle = (pose.angle + (quarters * Math.PI) / 2) % (2 * Math.PI)
  return { x: x - across / 2, y: y - down / 2, width: across, height: down, angle }
}

export function lineOf(props: TlShape['props']): Partial<Style> {
  return { stroke: colorOf(props.color), strokeWidth: sizeOf(props, 'stroke'), dash: dashOf(props.dash) }
}

export function labelOf(props: TlShape['props'], size: keyof typeof MEDIUM): Words & Partial<Style> {
  return {
    ...(props.richText ? richWords(props.richText) : plainWords(props.text)),
    ...{ font: fontOf(props.font), fontSize: sizeOf(props, size), lineHeight: 1.35 },
    ...{
      align: alignmentOf(props.textAlign || props.align),
      verticalAlign: alignmentOf(props.verticalAlign),
    },
    textColor: colorOf(props.labelColor),
  }
}

/** A stroke through points on the page, or nothing if it cannot be kept. */
export function inkOf(samples: readonly InkSample[], diagram: Diagram): Pick<Body, 'ink'> | null {
  const isSound = samples.every(({ x, y }) => Math.abs(x) + Math.abs(y) < LIMITS.coordinate)
  if (samples.length > LIMITS.inkSamples) tally(diagram.notices, 'points')
  else if (!isSound) tally(diagram.notices, 'coordinates')
  else if (samples.length > 0) return packInk(samples)
  return null
}

function strokeFrom({ type, props }: TlShape, pose: Pose, diagram: Diagram): Body | null {
  const samples = props.segments.flatMap(samplesOf).map(({ x, y, pressure }) => ({
    ...onPage(pose, { x: x * props.scaleX, y: y * props.scaleY }),
    pressure: props.isPen ? pressure : 0.5,
  }))
  if (props.isClosed && props.fill !== 'none' && samples.length > 2) {
    const loop = placeLine([...samples, ...samples.slice(0, 1)])
    return { type: 'line', ...loop, ...lineOf(props), ...fillOf(props.fill, props.color) }
  }
  const ink = inkOf(samples, diagram)
  const marker = { stroke: noteColorOf(props.color), strokeWidth: sizeOf(props, 'text') * HIGHLIGHT_EMS }
  return (
    ink &&
    (type === 'draw' ? { type: 'pen', ...ink, ...lineOf(props) } : { type: 'highlighter', ...ink, ...marker })
  )
}

/** Any shape but an arrow or a group. `asset` is the picture or bookmark that it names. */
export function bodyOf(
  shape: TlShape,
  pose: Pose,
  asset: { src: string; title: string } | undefined,
  diagram: Diagram,
): Body | null {
  const { type, props } = shape
  const { w, h, growY, scale, crop } = props
  switch (type) {
    case 'geo': {
      const [kind = 'rectangle', quarters] = GEOS.get(props.geo) ?? []
      if (!GEOS.has(props.geo)) tally(diagram.notices, 'standIn')
      return {
        ...{ type: kind, ...boxAt(pose, w, h + growY, quarters), flipX: /left|-2/.test(props.geo) },
        ...{ ...lineOf(props), ...fillOf(props.fill, props.color), ...labelOf(props, 'label') },
        rounding: props.dash === 'draw' ? 2 * sizeOf(props, 'stroke') : 0,
      }
    }
    case 'text': {
      const label = labelOf(props, 'text')
      const box = boxAt(pose, w * scale, label.text.split('\n').length * sizeOf(props, 'text') * 1.35)
      return {
        type,
        ...box,
        ...label,
        stroke: colorOf(props.color),
        textColor: 'none',
        wraps: !props.autoSize,
      }
    }
    case 'note': {
      const box = boxAt(pose, NOTE_SIDE * scale, (NOTE_SIDE + growY) * scale)
      return { type, ...box, ...labelOf(props, 'label'), fill: noteColorOf(props.color), textColor: 'none' }
    }
    case 'frame':
      return { type, ...boxAt(pose, w, h), text: props.name }
    case 'line': {
      const handles = Object.values(props.points ?? props.handles ?? {}).sort(byIndex)
      const route = props.spline === 'cubic' ? 'curved' : 'straight'
      return { type, ...placeLine(handles.map((point) => onPage(pose, point))), ...lineOf(props), route }
    }
    case 'draw':
    case 'highlight':
      return strokeFrom(shape, pose, diagram)
    case 'image': {
      const { topLeft: from, bottomRight: to } = crop ?? {
        topLeft: { x: 0, y: 0 },
        bottomRight: { x: 1, y: 1 },
      }
      return {
        ...{ ...diagram.picture(blobOfDataUrl(asset?.src ?? '')), ...boxAt(pose, w, h) },
        ...{ flipX: props.flipX, flipY: props.flipY },
        crop: crop ? { ...from, width: to.x - from.x, height: to.y - from.y } : null,
      }
    }
    default:
      tally(diagram.notices, 'standIn')
      return {
        ...STAND_IN_STYLE,
        ...boxAt(pose, w, h),
        text: asset?.title || props.url || props.text || type,
      }
  }
}
