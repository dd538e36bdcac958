import {
  centerOf,
  encloses,
  expand,
  heightOf,
  overlaps,
  union,
  widthOf,
  type Bounds,
} from '../../core/board/geometry/bounds'
import { distance } from '../../core/board/geometry/point'
import { compareDepth, type Shape } from '../../core/board/shape'
import { markedBounds } from '../link-mark'
import { cellsOf, intersection, roundedOut, scaled, withArea } from './areas'

export interface ShapeSource {
  /** The shapes that may paint inside some board bounds, in no order. */
  search(bounds: Bounds): Shape[]
}

/** The pixels of one tile. Areas are in the sheet's pixels. */
export interface TilePixels {
  /** Paints in short steps. Nothing shows until the last. */
  repaint(areas: readonly Bounds[], shapes: readonly Shape[]): Iterator<void>
  /** `under` has the shapes that it touches, back to front. */
  paintOver(shape: Shape, under: readonly Shape[]): void
  release(): void
}

interface Tile {
  readonly area: Bounds
  readonly pixels: TilePixels
  /** The areas that have changed. */
  dirt: Bounds[]
  /** What is left of crowded areas, last first. Changes are not merged into these, or they might never end. */
  cells: Bounds[]
  /** The repaint that is under way. */
  steps: Iterator<void> | null
  /** Parts of it have never been painted. */
  isNew: boolean
}

/** Antialiasing, and the least width of a line or speck, reach this far beyond a shape. */
export const BLEED_PIXELS = 1.5
/** A fuller area is cut into cells, so that sorting one is quick and each shows as soon as it is done. */
const MAX_CELL_SHAPES = 3000
const MIN_CELL_PIXELS = 12
/** Past this many changes at once, the area around them all is repainted. */
const MAX_SEPARATE_CHANGES = 200

const keyOf = (column: number, row: number): string => `${column} ${row}`
const isOutdated = ({ dirt, cells, steps }: Tile): boolean => dirt.length + cells.length > 0 || steps !== null

/** Square tiles of a source at one scale, painted a piece at a time. The board's origin is pixel 0, 0. */
export class Sheet {
  private readonly tiles = new Map<string, Tile>()
  /** The pixels in which edits were last asked for. */
  private wanted: Bounds | null = null

  constructor(
    /** Pixels per board unit. */
    readonly scale: number,
    private readonly tileSize: number,
    private readonly source: ShapeSource,
    private readonly createPixels: (area: Bounds) => TilePixels,
    private readonly cellShapes = MAX_CELL_SHAPES,
  ) {}

  get tileCount(): number {
    return this.tiles.size
  }

  /** Marks board areas to be painted again. */
  invalidate(changed: readonly Bounds[]): void {
    const areas = changed.map((bounds) => this.pixelsOf(bounds))
    for (const tile of this.tiles.values()) {
      const touching = areas.filter((area) => overlaps(area, tile.area))
      if (touching.length > MAX_SEPARATE_CHANGES) this.soil(tile, touching.reduce(union))
      else for (const area of touching) this.soil(tile, area)
    }
  }

  /** Shows a new shape. If it lies above all that it touches, those need not be painted again. */
  add(shape: Shape): void {
    const area = this.pixelsOf(markedBounds(shape))
    const touched = [...this.tiles.values()].filter((tile) => intersection(area, tile.area))
    const near = touched.flatMap((tile) => this.shapesIn(intersection(area, tile.area) ?? area))
    const isOnTop = near.includes(shape) && near.every((it) => it === shape || compareDepth(it, shape) < 0)
    const under = isOnTop ? [...new Set(near)].sort(compareDepth) : []
    for (const tile of touched) {
      if (isOnTop && !tile.isNew && this.isWanted(tile, area) && !this.isDue(tile))
        tile.pixels.paintOver(shape, under)
      else this.soil(tile, area)
    }
  }

  /** Paints what a view lacks until time is up, but edits only `within` a part of it. Returns whether it finished. */
  paint(view: Bounds, hasTime: () => boolean, within = view): boolean {
    this.wanted = roundedOut(scaled(within, this.scale))
    const middle = centerOf(scaled(view, this.scale))
    const farness = (tile: Tile): number => distance(centerOf(tile.area), middle)
    // Edits come first, as someone is waiting to see them.
    const waiting = Array.from(this.placesIn(view), (place) => this.tileAt(...place))
      .filter((tile) => this.isDue(tile))
      .sort((a, b) => Number(a.isNew) - Number(b.isNew) || farness(a) - farness(b))
    for (const tile of waiting) {
      while (this.isDue(tile)) {
        if (!hasTime()) return false
        if (!tile.steps) this.beginRepaint(tile)
        if (tile.steps?.next().done) tile.steps = null
      }
      tile.isNew = false
    }
    return true
  }

  /** Whether all of a view has been painted, though edits may be waiting. */
  covers(view: Bounds): boolean {
    for (const [column, row] of this.placesIn(view))
      if (this.tiles.get(keyOf(column, row))?.isNew !== false) return false
    return true
  }

  /** Lets go of the tiles farthest from a view, keeping those in it and `spare` more. */
  trim(view: Bounds, spare: number): void {
    const area = scaled(view, this.scale)
    const outside = [...this.tiles].filter(([, tile]) => !overlaps(area, tile.area))
    if (outside.length <= spare) return
    const farness = ([, tile]: [string, Tile]): number => distance(centerOf(tile.area), centerOf(area))
    for (const [key] of outside.sort((a, b) => farness(a) - farness(b)).slice(spare)) this.drop(key)
  }

  dropOutdated(): void {
    for (const [key, tile] of this.tiles) if (isOutdated(tile)) this.drop(key)
  }

  clear(): void {
    for (const key of this.tiles.keys()) this.drop(key)
  }

  private drop(key: string): void {
    this.tiles.get(key)?.pixels.release()
    this.tiles.delete(key)
  }

  private pixelsOf(bounds: Bounds): Bounds {
    return roundedOut(expand(scaled(bounds, this.scale), BLEED_PIXELS))
  }

  private shapesIn(area: Bounds): Shape[] {
    return this.source.search(scaled(expand(area, BLEED_PIXELS), 1 / this.scale))
  }

  private soil(tile: Tile, area: Bounds): void {
    const inside = intersection(area, tile.area)
    if (!inside) return
    tile.dirt = withArea(tile.dirt, inside)
    tile.cells = tile.cells.filter((cell) => !encloses(inside, cell))
  }

  private *placesIn(view: Bounds): Generator<[column: number, row: number]> {
    const { minX, minY, maxX, maxY } = roundedOut(scaled(view, this.scale / this.tileSize))
    for (let row = minY; row < maxY; row++)
      for (let column = minX; column < maxX; column++) yield [column, row]
  }

  private tileAt(column: number, row: number): Tile {
    const key = keyOf(column, row)
    let tile = this.tiles.get(key)
    if (!tile) {
      const area = scaled({ minX: column, minY: row, maxX: column + 1, maxY: row + 1 }, this.tileSize)
      tile = { area, pixels: this.createPixels(area), dirt: [area], cells: [], steps: null, isNew: true }
      this.tiles.set(key, tile)
    }
    return tile
  }

  private isWanted(tile: Tile, area: Bounds): boolean {
    return tile.isNew || (!!this.wanted && overlaps(area, this.wanted))
  }

  private isDue(tile: Tile): boolean {
    return tile.steps !== null || [...tile.dirt, ...tile.cells].some((area) => this.isWanted(tile, area))
  }

  /** Each repaint copies its tile, so all that has changed there is painted in one, unless that is very much. */
  private beginRepaint(tile: Tile): void {
    const dirt = tile.dirt.filter((area) => this.isWanted(tile, area))
    const all = dirt.length > 1 ? [...new Set(dirt.flatMap((area) => this.shapesIn(area)))] : null
    if (all && all.length <= this.cellShapes) {
      tile.dirt = tile.dirt.filter((area) => !dirt.includes(area))
      tile.steps = tile.pixels.repaint(dirt, all.sort(compareDepth))
      return
    }
    const list = dirt.length > 0 ? tile.dirt : tile.cells
    const [area] = list.splice(
      list.findLastIndex((one) => this.isWanted(tile, one)),
      1,
    )
    if (!area) return
    const shapes = this.shapesIn(area)
    const cellCount = this.cellCountFor(area, shapes)
    if (cellCount > 1) tile.cells.push(...cellsOf(area, cellCount).reverse())
    else tile.steps = tile.pixels.repaint([area], shapes.sort(compareDepth))
  }

  private cellCountFor(area: Bounds, shapes: readonly Shape[]): number {
    if (shapes.length <= this.cellShapes) return 1
    // A shape as large as the cells would only be painted once for each of them.
    const half = Math.max(widthOf(area), heightOf(area)) / this.scale / 2
    const small = shapes.filter((shape) => widthOf(shape) < half && heightOf(shape) < half).length
    if (small <= this.cellShapes) return 1
    const most = Math.floor((widthOf(area) * heightOf(area)) / MIN_CELL_PIXELS ** 2)
    return Math.min(Math.ceil(small / this.cellShapes), most, 16)
  }
}
