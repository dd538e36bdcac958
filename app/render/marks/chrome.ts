import { around, cornersOf, type Bounds } from '../../core/board/geometry/bounds'
import {
  pathData,
  traceCorners,
  traceEllipse,
  tracePolyline,
  type PathSink,
  type Trace,
} from '../../core/board/geometry/path'
import { add, rotate, subtract, type Point } from '../../core/board/geometry/point'
import { middleOf, turnedCorners } from '../../core/board/placement'
import type { Shape } from '../../core/board/shape'
import { boardToScreen } from '../camera'
import { appendSvg, setAttribute } from '../elements'
import type { Handle, Overlay } from '../overlay'
import type { Viewport } from '../viewport'
import { boundsTracing, outlineTracing, type Tracing } from './tracing'

/** Back to front; each is a class in `stage.css`. */
const PARTS = ['box', 'locked-box', 'brush', 'guides', 'midpoints', 'handles', 'brackets', 'eraser'] as const
type Part = (typeof PARTS)[number]

const HANDLE_RADIUS = 4.5
const BRACKET_LENGTH = 14
const TICK = 3

function traceTick(path: PathSink, point: Point): void {
  cornersOf(around(point, TICK)).forEach((corner, index, corners) => {
    const opposite = corners[index + 2]
    if (opposite) tracePolyline(path, [corner, opposite])
  })
}

function traceHandle(path: PathSink, look: Handle['look'], at: Point, angle: number, middle: Point): void {
  const turned = (x: number, y: number): Point => add(at, rotate({ x, y }, angle))
  if (look === 'corner') {
    const corners = cornersOf(around(at, HANDLE_RADIUS - 0.5)).map((corner) => rotate(corner, angle, at))
    traceCorners(path, corners, 2, true)
  } else if (look === 'crop') {
    const { x, y } = rotate(subtract(middle, at), -angle)
    tracePolyline(path, [
      turned(Math.sign(x) * BRACKET_LENGTH, 0),
      at,
      turned(0, Math.sign(y) * BRACKET_LENGTH),
    ])
  } else {
    const radius = HANDLE_RADIUS + (look === 'add' ? 2.5 : look === 'midpoint' ? -1 : 0)
    traceEllipse(path, at, radius, radius)
    if (look !== 'add') return
    tracePolyline(path, [turned(-TICK, 0), turned(TICK, 0)])
    tracePolyline(path, [turned(0, -TICK), turned(0, TICK)])
  }
}

function tracesOf(overlay: Overlay, { camera, ratio }: Viewport): Record<Part, Trace> {
  const { selectionBox: box, brush, eraser } = overlay
  const exact = (point: Point): Point => boardToScreen(camera, point)
  // A line is crisp when its edges, not its middle, lie between device pixels.
  const offset = Math.max(1, Math.round(ratio)) / 2
  const snap = (value: number): number => (Math.round(value * ratio - offset) + offset) / ratio
  const crisp = (point: Point): Point => ({ x: snap(exact(point).x), y: snap(exact(point).y) })
  const handles =
    (...looks: Handle['look'][]): Trace =>
    (path) => {
      for (const { look, point } of overlay.handles.filter((handle) => looks.includes(handle.look)))
        traceHandle(path, look, crisp(point), box?.angle ?? 0, exact(box ? middleOf(box) : point))
    }
  const boxIf =
    (locked: boolean): Trace =>
    (path) => {
      if (box?.locked === locked) traceCorners(path, turnedCorners(box).map(crisp), 0, true)
    }
  return {
    box: boxIf(false),
    'locked-box': boxIf(true),
    brush: (path) => brush && traceCorners(path, brush.map(crisp), 0, true),
    guides(path) {
      for (const guide of overlay.guides.map((points) => points.map(crisp))) {
        tracePolyline(path, guide)
        for (const point of guide) traceTick(path, point)
      }
    },
    midpoints: handles('midpoint'),
    handles: handles('corner', 'rotate', 'point', 'add'),
    brackets: handles('crop'),
    eraser: (path) => eraser && traceEllipse(path, exact(eraser.point), eraser.radius, eraser.radius),
  }
}

/** The selection's outlines, box and handles, and the other aids that the editor shows. */
export class Chrome {
  private readonly matches: Tracing<Bounds>
  private readonly targets: Tracing<Shape>
  private readonly outlined: Tracing<Shape>
  private readonly paths: readonly (readonly [Part, SVGPathElement])[]
  private wasBare = true

  constructor(parent: SVGElement) {
    this.matches = boundsTracing(parent, 'matches')
    this.targets = outlineTracing(parent, 'targets')
    this.outlined = outlineTracing(parent, 'outlined')
    this.paths = PARTS.map((part) => [part, appendSvg(parent, 'path', part)])
  }

  show(overlay: Overlay, viewport: Viewport): void {
    this.matches.show(overlay.marks, viewport.camera)
    this.targets.show(overlay.targets, viewport.camera)
    this.outlined.show(overlay.outlined, viewport.camera)
    const { selectionBox, handles, brush, guides, eraser } = overlay
    const isBare = !selectionBox && !brush && !eraser && handles.length + guides.length === 0
    if (isBare && this.wasBare) return
    this.wasBare = isBare
    const traces = tracesOf(overlay, viewport)
    for (const [part, element] of this.paths) setAttribute(element, 'd', pathData(traces[part]))
  }
}
