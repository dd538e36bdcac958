import { strokeFrom, type LiveInk } from '../../core/board/activity'
import type { Board } from '../../core/board/board'
import { opacityOf } from '../../core/board/drawing/appearance'
import type { Coat } from '../../core/board/drawing/backdrops'
import { boundsOfPoints, expand, overlaps, unionOf, type Bounds } from '../../core/board/geometry/bounds'
import { subtract, type Point } from '../../core/board/geometry/point'
import { firstOf } from '../../core/board/geometry/polyline'
import { kindOf } from '../../core/board/kinds'
import { inkDiameter, inkFigure } from '../../core/board/kinds/stroke'
import type { Theme } from '../../core/board/palette'
import { compareDepth, type Shape } from '../../core/board/shape'
import type { Camera } from '../camera'
import type { Context } from '../context'
import { appendDiv } from '../elements'
import { outlineOf, paintOutline, type Outline } from '../figure-painter'
import { LiveCanvas } from '../live-canvas'
import { clipTo } from '../painter'
import { backdropsAmong } from '../picture-tones'
import { isSameViewport, scaleOf, type Viewport } from '../viewport'

/** A stroke is traced in runs of this many samples. Only the last run changes, so a long one stays quick. */
const RUN_SAMPLES = 16
/** Runs overlap, so that their joins do not show. */
const OVERLAP_SAMPLES = 6

interface Run extends Bounds {
  /** The index after its last sample. */
  readonly end: number
  readonly theme: Theme
  /** Outlines are laid out from here, which keeps their numbers small enough for single precision. */
  readonly anchor: Point
  readonly coats: readonly (Pick<Coat, 'clips'> & { readonly outline: Outline })[]
}

function paintRun(context: Context, { anchor, coats }: Run, camera: Camera): void {
  const { x, y, zoom } = camera
  for (const { clips, outline } of coats) {
    context.save()
    for (const region of clips) clipTo(context, region, camera)
    context.setTransform(zoom, 0, 0, zoom, (anchor.x - x) * zoom, (anchor.y - y) * zoom)
    context.lineCap = context.lineJoin = 'round'
    paintOutline(context, outline, zoom)
    context.restore()
  }
}

/** One stroke that is being drawn. Its last run is on a canvas of its own, which is all that a frame repaints. */
export class WetStroke {
  private readonly element: HTMLElement
  private readonly body: LiveCanvas
  private readonly tip: LiveCanvas
  /** A shape in the stroke's colours. */
  private swatch: Shape | null = null
  /** Null where one must be traced again. */
  private runs: (Run | null)[] = []
  private viewport: Viewport | null = null

  constructor(
    parent: HTMLElement,
    private readonly board: Pick<Board, 'preview' | 'search'>,
    ink: LiveInk,
  ) {
    this.element = appendDiv(parent, 'layer ink')
    this.element.style.opacity = String(opacityOf(ink))
    this.body = new LiveCanvas(this.element)
    this.tip = new LiveCanvas(this.element)
  }

  /** For when what lies under an area has changed. */
  invalidate(area: Bounds): void {
    this.runs = this.runs.map((run) => (run && overlaps(run, area) ? null : run))
  }

  show(ink: LiveInk, viewport: Viewport, theme: Theme): void {
    const before = this.runs
    const runs = Array.from({ length: Math.ceil(ink.samples.length / RUN_SAMPLES) }, (_, at) => {
      const [run, end] = [before[at], Math.min((at + 1) * RUN_SAMPLES, ink.samples.length)]
      if (run?.end === end && run.theme === theme) return run
      const samples = ink.samples.slice(Math.max(0, at * RUN_SAMPLES - OVERLAP_SAMPLES), end)
      return this.trace({ ...ink, samples }, end, scaleOf(viewport), theme)
    })
    const hasMoved = !isSameViewport(viewport, this.viewport)
    const showOn = (canvas: LiveCanvas, from: number, to?: number): void => {
      const [now, then] = [runs.slice(from, to), before.slice(from, to)]
      if (hasMoved || now.some((run, at) => run !== then[at]))
        canvas.show(unionOf(now), viewport, (context, camera) => {
          for (const run of now) paintRun(context, run, camera)
        })
    }
    showOn(this.body, 0, -1)
    showOn(this.tip, -1)
    this.runs = runs
    this.viewport = viewport
  }

  remove(): void {
    this.element.remove()
  }

  private trace(part: LiveInk, end: number, scale: number, theme: Theme): Run {
    const anchor = firstOf(part.samples)
    const area = expand(boundsOfPoints(part.samples), inkDiameter(part))
    const under = this.board.search(area).filter((other) => kindOf(other).cover)
    this.swatch ??= this.board.preview(strokeFrom(part))
    const backdrops = backdropsAmong(under.sort(compareDepth), theme)
    const shape =
      this.swatch && !backdrops.isAlikeEverywhere(this.swatch) && this.board.preview(strokeFrom(part))
    const near = part.samples.map((sample) => ({ ...subtract(sample, anchor), pressure: sample.pressure }))
    const coats = (shape ? backdrops.coatsOf(shape) : [{ theme, clips: [] }]).map((coat) => ({
      clips: coat.clips,
      outline: outlineOf(inkFigure(near, part, { ...coat, scale })),
    }))
    return { ...area, end, theme, anchor, coats }
  }
}
