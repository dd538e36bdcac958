import { expand } from '../../core/board/geometry/bounds'
import { IDENTITY } from '../../core/board/geometry/matrix'
import { viewOf } from '../camera'
import { appendDiv } from '../elements'
import type { Damage } from '../scene'
import { scaleOf, type Viewport } from '../viewport'
import { CanvasSheet } from './canvas-sheet'
import type { TilePainter } from './painters'
import type { ShapeSource } from './sheet'

/** While the zoom changes, a sheet is stretched within these factors before another is begun. */
const [MIN_STRETCH, MAX_STRETCH] = [0.6, 4]
/** A sheet that is stretched or shrunk by more than this is no use as a stand-in. */
const MAX_BACKDROP_STRETCH = 32
const MAX_BACKDROPS = 3
/** The memory caps, in tiles of about a megabyte, beyond those in view. */
const [MAX_SPARE_TILES, MAX_BACKDROP_TILES] = [8, 32]
/** How far around the view is painted ahead of a pan, in device pixels: while it goes on, and at rest. */
const MARGIN = { moving: 64, still: 384 }

/** Whether a sheet can go on being painted for a viewport. */
export function suits({ sheet, ratio }: CanvasSheet, viewport: Viewport, isZooming: boolean): boolean {
  const stretch = scaleOf(viewport) / sheet.scale
  if (ratio !== viewport.ratio) return false
  return isZooming ? stretch >= MIN_STRETCH && stretch <= MAX_STRETCH : stretch === 1
}

/** Opaque tiles for the present zoom. Sheets from earlier zooms show through where it is not painted yet. */
export class TileLayer {
  private readonly element: HTMLElement
  private front: CanvasSheet | null = null
  /** Oldest first. */
  private backdrops: CanvasSheet[] = []
  /** The sheets that once covered a whole view. */
  private readonly proven = new WeakSet<CanvasSheet>()

  constructor(
    parent: HTMLElement,
    private readonly source: ShapeSource,
    private readonly painter: TilePainter,
  ) {
    this.element = appendDiv(parent, 'layer')
  }

  repair({ added, areas }: Damage): void {
    for (const { sheet } of this.sheets()) {
      if (areas.length > 0) sheet.invalidate(areas)
      for (const shape of added) sheet.add(shape)
    }
  }

  /** Paints what is in view until time is up, and puts the tiles in place. Returns whether it finished. */
  show(viewport: Viewport, isZooming: boolean, hasTime: () => boolean): boolean {
    const { camera, size } = viewport
    const view = viewOf(camera, size)
    const front = this.frontFor(viewport, isZooming)
    front.place(camera, IDENTITY, view)
    const isDone = front.sheet.paint(view, hasTime)
    let isCovered = isDone || front.sheet.covers(view)
    front.sheet.trim(expand(view, MARGIN.still / front.sheet.scale), MAX_SPARE_TILES)
    if (isCovered) this.retireBackdrops(front)
    for (const backdrop of this.backdrops.toReversed()) {
      const stretch = scaleOf(viewport) / backdrop.sheet.scale
      const isHidden = isCovered || Math.max(stretch, 1 / stretch) > MAX_BACKDROP_STRETCH
      // Setting `hidden` to what it is would still have the element styled again.
      if (backdrop.element.toggleAttribute('hidden', isHidden)) continue
      backdrop.place(camera, IDENTITY, view)
      isCovered = backdrop.sheet.covers(view)
    }
    return isDone
  }

  /**
   * Paints just beyond the edges of the view. Returns whether it finished. Edits there wait until the view moves,
   * since on a busy board they never end.
   */
  paintAhead(viewport: Viewport, isMoving: boolean, hasTime: () => boolean): boolean {
    const margin = MARGIN[isMoving ? 'moving' : 'still'] / scaleOf(viewport)
    const view = viewOf(viewport.camera, viewport.size)
    const around = expand(view, margin)
    return this.front?.sheet.paint(around, hasTime, isMoving ? around : view) ?? true
  }

  destroy(): void {
    for (const sheet of this.sheets()) sheet.remove()
    this.element.remove()
  }

  private sheets(): CanvasSheet[] {
    return this.front ? [...this.backdrops, this.front] : []
  }

  private frontFor(viewport: Viewport, isZooming: boolean): CanvasSheet {
    if (this.front && suits(this.front, viewport, isZooming)) return this.front
    const earlier = this.sheets()
    const front =
      earlier.findLast((sheet) => suits(sheet, viewport, isZooming)) ??
      new CanvasSheet(this.element, viewport, this.source, this.painter)
    front.element.hidden = false
    this.element.append(front.element)
    this.front = front
    this.backdrops = earlier.filter((sheet) => sheet !== front)
    if (this.backdrops.length > MAX_BACKDROPS) this.dropBackdrop()
    return front
  }

  private retireBackdrops(front: CanvasSheet): void {
    this.proven.add(front)
    for (const { sheet } of this.backdrops) sheet.dropOutdated()
    while (this.backdrops.reduce((total, { sheet }) => total + sheet.tileCount, 0) > MAX_BACKDROP_TILES)
      this.dropBackdrop()
  }

  /** The widest view is kept longest, as it can stand in for any other. */
  private dropBackdrop(): void {
    const widest = Math.min(...this.backdrops.map(({ sheet }) => sheet.scale))
    const dropped =
      this.backdrops.find((backdrop) => !this.proven.has(backdrop) || backdrop.sheet.tileCount === 0) ??
      this.backdrops.find(({ sheet }) => sheet.scale > widest) ??
      this.backdrops[0]
    dropped?.remove()
    this.backdrops = this.backdrops.filter((backdrop) => backdrop !== dropped)
  }
}
