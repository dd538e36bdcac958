import { boundsOfBox, boxOf, expand } from '../core/board/geometry/bounds'
import { distance, lerp, ORIGIN, rotate, type Point } from '../core/board/geometry/point'
import { distanceTo, segmentsOf } from '../core/board/geometry/polyline'
import { isContainer, isTopic } from '../core/board/kinds'
import { middleOf, pointAt, pointsOf, toBoard, toLocal, type TurnedBox } from '../core/board/placement'
import { isPlaced, type Shape } from '../core/board/shape'
import type { Handle } from '../render/overlay'
import { edgeOnBoard, isOnLabel } from '../core/board/hit-test'
import { isNode } from './actions/extend'
import type { Selected } from './selection'

/** What dragging a handle does. A `side` says which edges move: -1, 0 or 1 along each of the box's axes. */
export type Grip =
  | { readonly does: 'resize' | 'crop'; readonly side: Point }
  | { readonly does: 'rotate' }
  | { readonly does: 'connect'; readonly heading: Point }
  | { readonly does: 'point' | 'insert' | 'segment'; readonly index: number }

export type GripHandle = Handle & Grip

const CORNERS: readonly Point[] = [
  { x: -1, y: -1 },
  { x: 1, y: -1 },
  { x: 1, y: 1 },
  { x: -1, y: 1 },
]
const ROTATE_OFFSET_PIXELS = 24
/** The handles that connect lie this far from the box. A near miss is a click beside the shape, and adds nothing. */
export const CONNECT_PIXELS = { offset: 18, reach: 14 }
const MIN_SEGMENT_PIXELS = 40
/** A small shape's box is padded to this, so that its handles leave room to drag it. */
const MIN_BOX_PIXELS = 24
const MAX_POINT_HANDLES = 200
/** A segment's handle is at the first of these that the label, which is dragged too, leaves free. */
const HANDLE_SHARES = [0.5, 0.25, 0.75, 0.15, 0.85]
const LABEL_GAP_PIXELS = 8

export const shareOfSide = (side: Point): Point => ({ x: (side.x + 1) / 2, y: (side.y + 1) / 2 })

/** The box that is drawn around the selection. A simple line has only its points. */
export function frameOf({ box, only, unlocked }: Selected, zoom: number): TurnedBox | null {
  if (!box || (only?.points && unlocked.length > 0 && (only.points.length === 2 || only.course))) return null
  const shortfall = (MIN_BOX_PIXELS - Math.min(box.width, box.height) * zoom) / 2
  const padding = Math.max(only?.points ? 14 : only?.image || only?.slot ? 0 : 4, shortfall) / zoom
  return { ...boxOf(expand(boundsOfBox(box), padding)), angle: box.angle }
}

/** The points that a line's handles move. */
export const controlPointsOf = (line: Shape): Point[] =>
  pointsOf({ x: line.x, y: line.y, points: line.course ?? line.points })

function lineHandles(line: Shape, zoom: number): GripHandle[] {
  const points = controlPointsOf(line)
  if (points.length > MAX_POINT_HANDLES) return []
  const handles = points.flatMap((point, index): GripHandle[] => {
    const isEnd = index === 0 || index === points.length - 1
    return isEnd || !line.course ? [{ point, look: 'point', does: 'point', index }] : []
  })
  const curve = line.route === 'curved' && points.length > 2 ? edgeOnBoard(line) : []
  segmentsOf(points).forEach(([from, to], index) => {
    if (distance(from, to) * zoom < MIN_SEGMENT_PIXELS) return
    const spots = HANDLE_SHARES.map(
      (share) =>
        curve[Math.round(((index + share) * (curve.length - 1)) / (points.length - 1))] ??
        lerp(from, to, share),
    )
    const point = spots.find((spot) => !isOnLabel(line, toLocal(line, spot), LABEL_GAP_PIXELS / zoom))
    if (!point) return
    handles.push({
      point,
      look: 'midpoint',
      does: line.course ? 'segment' : 'insert',
      index,
    })
  })
  return handles
}

function connectHandles(frame: TurnedBox, zoom: number): GripHandle[] {
  const around = { ...boxOf(expand(boundsOfBox(frame), CONNECT_PIXELS.offset / zoom)), angle: frame.angle }
  return CORNERS.map((corner, index) => {
    const side = lerp(corner, CORNERS.at(index - 1) ?? corner, 0.5)
    const { x, y } = rotate(side, frame.angle, ORIGIN)
    const heading = Math.abs(x) > Math.abs(y) ? { x: Math.sign(x), y: 0 } : { x: 0, y: Math.sign(y) }
    return { point: pointAt(around, shareOfSide(side)), look: 'add', does: 'connect', heading }
  })
}

export function handlesOf(selected: Selected, zoom: number, isCropping: boolean): GripHandle[] {
  const { shapes, unlocked, only } = selected
  if (unlocked.length < shapes.length || shapes.every((shape) => isPlaced(shape) || isTopic(shape))) return []
  const handles = only?.points ? lineHandles(only, zoom) : []
  const frame = frameOf(selected, zoom)
  if (!frame) return handles
  for (const side of CORNERS) {
    const point = pointAt(frame, shareOfSide(side))
    handles.push(
      isCropping
        ? { point, side, look: 'crop', does: 'crop' }
        : { point, side, look: 'corner', does: 'resize' },
    )
  }
  const connects = !!only && isNode(only)
  if (connects) handles.push(...connectHandles(frame, zoom))
  if (!isCropping && !shapes.some(isContainer)) {
    const above = ROTATE_OFFSET_PIXELS + (connects ? CONNECT_PIXELS.offset : 0)
    const point = toBoard(frame, { x: frame.width / 2, y: -above / zoom })
    handles.push({ point, look: 'rotate', does: 'rotate' })
  }
  return handles
}

/** The handle, or else the edge of the selection's box, that is within `reach` of a point. */
export function gripAt(
  selected: Selected,
  zoom: number,
  isCropping: boolean,
  point: Point,
  reach: number,
): Grip | undefined {
  const handles = handlesOf(selected, zoom, isCropping).filter(
    (handle) => handle.does !== 'connect' || distance(handle.point, point) * zoom <= CONNECT_PIXELS.reach,
  )
  const [nearest] = handles.toSorted((a, b) => distance(a.point, point) - distance(b.point, point))
  if (!nearest) return undefined
  const frame = frameOf(selected, zoom)
  // A finger reaches the corners of a small shape from its middle, which must still move it.
  const room = frame && 'side' in nearest ? distance(middleOf(frame), point) : reach
  if (distance(nearest.point, point) <= Math.min(reach, room)) return nearest
  if (!frame) return undefined
  for (const [from, to] of segmentsOf([...CORNERS, ...CORNERS.slice(0, 1)])) {
    const edge = [pointAt(frame, shareOfSide(from)), pointAt(frame, shareOfSide(to))]
    // An edge takes less than the box's padding, so that the shape's own outline still drags it.
    if (distanceTo(edge, point) <= reach * 0.3)
      return { does: isCropping ? 'crop' : 'resize', side: lerp(from, to, 0.5) }
  }
  return undefined
}

const RESIZE_CURSORS = ['ew-resize', 'nwse-resize', 'ns-resize', 'nesw-resize']

export function cursorFor(grip: Grip, angle: number): string {
  if (!('side' in grip)) return grip.does === 'rotate' ? 'grab' : 'pointer'
  const eighth = Math.round((Math.atan2(grip.side.y, grip.side.x) + angle) / (Math.PI / 4))
  return RESIZE_CURSORS.at(eighth % 4) ?? 'move'
}
