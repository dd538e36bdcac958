import RBush from 'rbush'
import { containsPoint, cornersOf, encloses, expand, overlaps, type Bounds } from '../geometry/bounds'
import { tracePolyline, type Trace } from '../geometry/path'
import { clamp, cross } from '../geometry/point'
import { segmentsOf, type Polyline } from '../geometry/polyline'
import { edgeOnBoard, isInside, paintedAreas } from '../hit-test'
import { kindOf } from '../kinds'
import { CANVAS_COLOR, contrastOf, inkOn, type Backdrop, type Color, type Theme } from '../palette'
import { turnedCorners } from '../placement'
import type { Shape } from '../shape'
import { coverOf, textPaintOf } from './appearance'

/** Polygons on the board, filled by the non-zero rule. */
export type Region = readonly Polyline[]

export const traceOf =
  (region: Region): Trace =>
  (path) =>
    region.forEach((polygon) => tracePolyline(path, polygon))

/** One painting of a shape, where all of the clips overlap. A shape's coats cover it once between them. */
export interface Coat extends Backdrop {
  readonly clips: readonly Region[]
}

/** A shape that hides what is under it. */
interface Cover extends Bounds {
  readonly shape: Shape
  readonly depth: number
  backdrop?: Backdrop
}

/** On a fill where the default ink has this much contrast, the theme's colours serve as they are. */
const AMPLE_CONTRAST = 4.5
/** Each costs a clip. A shape that crosses more takes no notice of the lowest. */
const MAX_CROSSED = 100

const suitsTheme = (ground: string, theme: Theme): boolean =>
  contrastOf(inkOn('black', { theme }) ?? ground, ground) >= AMPLE_CONTRAST

/** Whether what is drawn on a shape may need other colours than on the bare board. */
export function changesInk(shape: Shape, theme: Theme): boolean {
  if (kindOf(shape).isPaper) return true
  const ground = shape.fill.startsWith('#') && coverOf(shape, theme)
  return !!ground && !suitsTheme(ground, theme)
}

/** The colours on which ink may have to change. */
function groundsAmong(shapes: readonly Shape[], theme: Theme): string[] {
  const grounds = new Set<string>()
  for (const shape of shapes) {
    const ground = changesInk(shape, theme) && coverOf(shape, theme)
    if (ground) grounds.add(ground)
    // A picture may turn out to be dark.
    if (shape.image) grounds.add(CANVAS_COLOR.dark)
  }
  return [...grounds]
}

/** The part of a shape's outline that shows, clockwise. */
function polygonOf(shape: Shape): Polyline {
  const { minX, minY, maxX, maxY } = shape.clip ?? shape
  const edge = edgeOnBoard(shape).map(({ x, y }) => ({ x: clamp(x, minX, maxX), y: clamp(y, minY, maxY) }))
  const area = segmentsOf([...edge, ...edge.slice(0, 1)]).reduce(
    (sum, [from, to]) => sum + cross(from, to),
    0,
  )
  return area < 0 ? edge.reverse() : edge
}

const holds = ({ shape: under }: Cover, shape: Shape): boolean =>
  encloses(under, shape) &&
  turnedCorners(shape).every(
    (corner) => containsPoint(under.clip ?? under, corner) && isInside(under, corner),
  )

/** The same for two backdrops on which a shape looks the same. */
const paintsOn = (shape: Shape, backdrop: Backdrop): string =>
  backdrop.theme +
  inkOn(shape.stroke, backdrop) +
  (shape.label && textPaintOf(shape, backdrop.theme, backdrop.ground))

/**
 * Finds what each shape is drawn on, so that it can be read there. A pixel's colour follows only from the shapes
 * that reach it. So this needs just those of the area being painted, and a shape that moves spoils only its own place.
 */
export class Backdrops {
  private readonly bare: readonly [Coat]
  private readonly depths = new Map<Shape, number>()
  private readonly steady = new Map<Color, boolean>()
  private grounds: string[] | undefined
  private index: RBush<Cover> | undefined

  constructor(
    /** Back to front. Any other shape is taken to lie above them all. */
    private readonly shapes: readonly Shape[],
    private readonly theme: Theme,
    private readonly isDarkPicture: (hash: string) => boolean = () => false,
  ) {
    this.bare = [{ theme, clips: [] }]
  }

  /** Lowest first. There is one, with no clips, unless the shape lies across backdrops that need different colours. */
  coatsOf(shape: Shape): readonly Coat[] {
    if (this.isAlikeEverywhere(shape)) return this.bare
    const near = this.covers().search(shape)
    const depth = this.depths.get(shape) ?? Infinity
    const under = near.filter((cover) => cover.depth < depth)
    if (under.length === 0) return this.bare
    under.sort((a, b) => a.depth - b.depth)
    const floor = under.findLastIndex((cover) => holds(cover, shape))
    const base = under[floor] ? this.backdropOn(under[floor]) : { theme: this.theme }
    // A filled shape is its own backdrop, and keeps one colour.
    if (coverOf(shape, this.theme)) return [{ ...base, theme: this.themeOf(shape, depth), clips: [] }]
    return this.split(shape, base, under.slice(floor + 1))
  }

  /** Goes by colours alone, which spares most shapes the search for what is under them. */
  isAlikeEverywhere(shape: Shape): boolean {
    const { shapes, theme } = this
    const grounds = (this.grounds ??= groundsAmong(shapes, theme))
    if (grounds.length === 0) return true
    if (kindOf(shape).isPaper) return theme === 'light' || !shape.image
    const isSteady = (color: Color): boolean => {
      if (!this.steady.has(color))
        this.steady.set(
          color,
          grounds.every((ground) => inkOn(color, { theme, ground }) === inkOn(color, { theme })),
        )
      return !!this.steady.get(color)
    }
    return (
      theme === 'light' &&
      isSteady(shape.stroke) &&
      isSteady(shape.textColor) &&
      (!shape.label || isSteady('black'))
    )
  }

  private split(shape: Shape, base: Backdrop, near: readonly Cover[]): Coat[] {
    const layers = [{ backdrop: base, paints: paintsOn(shape, base), polygons: [] as Polyline[] }]
    let areas: Bounds[] | undefined
    const first = near.findIndex((cover) => paintsOn(shape, this.backdropOn(cover)) !== layers[0]?.paints)
    const crossed = (first < 0 ? [] : near.slice(first)).filter((cover) =>
      (areas ??= paintedAreas(shape)).some((area) => overlaps(area, cover)),
    )
    for (const cover of crossed.slice(-MAX_CROSSED)) {
      const backdrop = this.backdropOn(cover)
      const paints = paintsOn(shape, backdrop)
      if (paints !== layers.at(-1)?.paints) layers.push({ backdrop, paints, polygons: [] })
      layers.at(-1)?.polygons.push(polygonOf(cover.shape))
    }
    // Zoomed far out, a line is painted wider than it is.
    const around = cornersOf(expand(shape, shape.width + shape.height))
    return layers.map(({ backdrop, polygons }, at) => {
      const above = layers.slice(at + 1).flatMap((layer) => layer.polygons)
      const holes = above.map((polygon) => [around, polygon.toReversed()])
      return { ...backdrop, clips: at === 0 ? holes : [polygons, ...holes] }
    })
  }

  private backdropOn(cover: Cover): Backdrop {
    const { shape } = cover
    // Not kept, as a picture may have arrived since.
    if (shape.image && this.isDarkPicture(shape.image.blob))
      return { theme: 'light', ground: CANVAS_COLOR.dark }
    if (cover.backdrop) return cover.backdrop
    const { isPaper } = kindOf(shape)
    const theme = isPaper ? 'light' : this.themeOf(shape, cover.depth)
    const ground = coverOf(shape, isPaper ? this.theme : theme) ?? CANVAS_COLOR[theme]
    return (cover.backdrop = isPaper || !suitsTheme(ground, theme) ? { theme, ground } : { theme })
  }

  /** A filled shape takes the light theme's colours when all of it is on paper. */
  private themeOf(shape: Shape, depth: number): Theme {
    const isPaperUnder = (cover: Cover): boolean =>
      cover.depth < depth && !!kindOf(cover.shape).isPaper && holds(cover, shape)
    return this.theme === 'light' || this.covers().search(shape).some(isPaperUnder) ? 'light' : 'dark'
  }

  private covers(): RBush<Cover> {
    if (this.index) return this.index
    const covers: Cover[] = []
    for (const [depth, shape] of this.shapes.entries()) {
      const { minX, minY, maxX, maxY } = shape
      this.depths.set(shape, depth)
      if (coverOf(shape, this.theme)) covers.push({ minX, minY, maxX, maxY, shape, depth })
    }
    return (this.index = new RBush<Cover>().load(covers))
  }
}
