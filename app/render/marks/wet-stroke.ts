import type { LiveInk } from '../../core/board/activity'
import { opacityOf } from '../../core/board/drawing/appearance'
import type { Look } from '../../core/board/drawing/figure'
import { pathData } from '../../core/board/geometry/path'
import { subtract } from '../../core/board/geometry/point'
import { firstOf } from '../../core/board/geometry/polyline'
import { inkFigure } from '../../core/board/kinds/stroke'
import { appendSvg, setAttribute } from '../elements'
import { scaleOf, type Viewport } from '../viewport'
import { placeOnBoard } from './anchoring'

/** A stroke is drawn in runs of this many samples. Only the last run changes, so a long one stays quick. */
const RUN_SAMPLES = 48
/** Runs overlap, so that their joins do not show. */
const OVERLAP_SAMPLES = 6

/** One stroke that is being drawn. */
export class WetStroke {
  private readonly group: SVGGElement
  private readonly runs: SVGPathElement[] = []
  private drawnSamples = 0

  constructor(parent: SVGElement) {
    this.group = appendSvg(parent, 'g', 'ink')
  }

  show(ink: LiveInk, viewport: Viewport, theme: Look['theme']): void {
    const { samples } = ink
    const anchor = firstOf(samples)
    placeOnBoard(this.group, anchor, viewport.camera)
    setAttribute(this.group, 'opacity', String(opacityOf(ink)))
    if (samples.length === this.drawnSamples) return
    const look = { theme, scale: scaleOf(viewport) }
    for (let run = Math.floor(this.drawnSamples / RUN_SAMPLES); run * RUN_SAMPLES < samples.length; run++) {
      const part = samples.slice(Math.max(0, run * RUN_SAMPLES - OVERLAP_SAMPLES), (run + 1) * RUN_SAMPLES)
      const near = part.map((sample) => ({ ...subtract(sample, anchor), pressure: sample.pressure }))
      const { trace, fill, stroke, strokeWidth } = inkFigure(near, ink, look)
      const path = (this.runs[run] ??= appendSvg(this.group, 'path'))
      setAttribute(path, 'fill', fill ?? 'none')
      setAttribute(path, 'stroke', stroke ?? 'none')
      setAttribute(path, 'stroke-width', String(strokeWidth))
      path.setAttribute('d', pathData(trace))
    }
    this.drawnSamples = samples.length
  }

  remove(): void {
    this.group.remove()
  }
}
