import { strokeFrom, type LiveInk } from '../../core/board/activity'
import type { Board } from '../../core/board/board'
import { opacityOf } from '../../core/board/drawing/appearance'
import { changesInk, traceOf, type Region } from '../../core/board/drawing/backdrops'
import { boundsOfPoints, expand, overlaps, type Bounds } from '../../core/board/geometry/bounds'
import { pathData } from '../../core/board/geometry/path'
import { subtract, type Point } from '../../core/board/geometry/point'
import { firstOf } from '../../core/board/geometry/polyline'
import { kindOf } from '../../core/board/kinds'
import { inkDiameter, inkFigure } from '../../core/board/kinds/stroke'
import type { Theme } from '../../core/board/palette'
import { compareDepth } from '../../core/board/shape'
import { appendSvg, setAttribute } from '../elements'
import { backdropsAmong } from '../picture-tones'
import { scaleOf, type Viewport } from '../viewport'
import { placeOnBoard } from './anchoring'

/** A stroke is drawn in runs of this many samples. Only the last run changes, so a long one stays quick. */
const RUN_SAMPLES = 24
/** Runs overlap, so that their joins do not show. */
const OVERLAP_SAMPLES = 6

interface Run {
  readonly group: SVGGElement
  /** Null when it must be drawn again. */
  drawn: { readonly samples: number; readonly theme: Theme; readonly area: Bounds } | null
}

let clipCount = 0

function appendClipped(parent: SVGGElement, region: Region, anchor: Point): SVGGElement {
  const clip = appendSvg(parent, 'clipPath')
  clip.id = `ink-clip-${clipCount++}`
  const near = region.map((polygon) => polygon.map((point) => subtract(point, anchor)))
  appendSvg(clip, 'path').setAttribute('d', pathData(traceOf(near)))
  const group = appendSvg(parent, 'g')
  group.setAttribute('clip-path', `url(#${clip.id})`)
  return group
}

/** One stroke that is being drawn. */
export class WetStroke {
  private readonly group: SVGGElement
  private readonly runs: Run[] = []

  constructor(
    parent: SVGElement,
    private readonly board: Pick<Board, 'preview' | 'search'>,
  ) {
    this.group = appendSvg(parent, 'g', 'ink')
  }

  /** For when what lies under an area has changed. */
  invalidate(area: Bounds): void {
    for (const run of this.runs) if (run.drawn && overlaps(run.drawn.area, area)) run.drawn = null
  }

  show(ink: LiveInk, viewport: Viewport, theme: Theme): void {
    const anchor = firstOf(ink.samples)
    placeOnBoard(this.group, anchor, viewport.camera)
    setAttribute(this.group, 'opacity', String(opacityOf(ink)))
    for (let start = 0; start < ink.samples.length; start += RUN_SAMPLES) {
      const run = (this.runs[start / RUN_SAMPLES] ??= { group: appendSvg(this.group, 'g'), drawn: null })
      const [from, to] = [
        Math.max(0, start - OVERLAP_SAMPLES),
        Math.min(start + RUN_SAMPLES, ink.samples.length),
      ]
      if (run.drawn?.samples !== to - from || run.drawn.theme !== theme)
        this.draw(run, { ...ink, samples: ink.samples.slice(from, to) }, anchor, scaleOf(viewport), theme)
    }
  }

  remove(): void {
    this.group.remove()
  }

  private draw(run: Run, part: LiveInk, anchor: Point, scale: number, theme: Theme): void {
    const area = expand(boundsOfPoints(part.samples), inkDiameter(part))
    const under = this.board.search(area).filter((other) => kindOf(other).cover)
    const shape = under.some((other) => changesInk(other, theme)) && this.board.preview(strokeFrom(part))
    const coats = shape
      ? backdropsAmong(under.sort(compareDepth), theme).coatsOf(shape)
      : [{ theme, clips: [] }]
    const near = part.samples.map((sample) => ({ ...subtract(sample, anchor), pressure: sample.pressure }))
    // A lone path is kept from frame to frame, as a new one must be styled and laid out afresh.
    const kept = coats.length === 1 && run.group.childElementCount === 1 && run.group.querySelector('path')
    if (!kept) run.group.replaceChildren()
    for (const coat of coats) {
      const { trace, fill, stroke, strokeWidth } = inkFigure(near, part, { ...coat, scale })
      const parent = coat.clips.reduce((outer, region) => appendClipped(outer, region, anchor), run.group)
      const path = kept || appendSvg(parent, 'path')
      setAttribute(path, 'fill', fill ?? 'none')
      setAttribute(path, 'stroke', stroke ?? 'none')
      setAttribute(path, 'stroke-width', String(strokeWidth))
      path.setAttribute('d', pathData(trace))
    }
    run.drawn = { samples: part.samples.length, theme, area }
  }
}
