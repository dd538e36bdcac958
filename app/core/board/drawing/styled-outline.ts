import type { OpSet, Options } from 'roughjs/bin/core'
import { flatten, pathData, type Trace } from '../geometry/path'
import { inkOn, paintOf, thinned, type Theme } from '../palette'
import type { Shape } from '../shape'
import { filled, stroked, type Figure, type Look } from './figure'
import { roughGenerator } from './rough-generator'

/** Beyond this many dashes or hatch lines across a shape, drawing them could stall a frame. */
const MAX_REPEATS = 1000
const UNITS_PER_HATCH = 8
/** In degrees, as roughjs and so Excalidraw have it. */
const HATCH_ANGLE = -41
/** Below this scale the wobble of a hand-drawn line is under a pixel. */
const MIN_ROUGH_SCALE = 0.3
/** A line bows in proportion to its length, up to this. */
const MAX_BOWED_SPAN = 2000

/** The share of a shape that each pattern covers. One that is too fine to draw becomes a tint as strong as that. */
export const FILL_COVERAGE: Readonly<Record<Shape['fillStyle'], number>> = {
  solid: 1,
  hachure: 0.25,
  'cross-hatch': 0.4,
  zigzag: 0.4,
}

const spanOf = (shape: Shape): number => shape.width + shape.height

function traceOps({ ops }: OpSet, unit = 1, isStraight = false): Trace {
  return (path) => {
    for (const { op, data } of ops) {
      const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0] = data.map((value) => value * unit)
      if (op === 'move') path.moveTo(a, b)
      else if (op === 'lineTo') path.lineTo(a, b)
      else if (isStraight) path.lineTo(e, f)
      else path.bezierCurveTo(a, b, c, d, e, f)
    }
  }
}

function roughOptions(shape: Shape): Options {
  // A small shape would be lost in its own wobble.
  const restraint = Math.min(1, spanOf(shape) / 100)
  // roughjs takes a seed of 0 to mean a random one.
  return {
    seed: shape.seed || 1,
    bowing: Math.min(1, MAX_BOWED_SPAN / spanOf(shape)),
    roughness: shape.roughness * restraint,
    preserveVertices: shape.roughness < 2,
  }
}

const hatchGapOf = (shape: Shape): number => Math.max(shape.strokeWidth * 4, 4, spanOf(shape) / MAX_REPEATS)

/** How far a styled outline paints beyond the clean path: its width, a hand-drawn wobble, and the ends of hatching. */
export function outlineReach(shape: Shape): number {
  const wobble = shape.roughness * (5 + Math.min(spanOf(shape), MAX_BOWED_SPAN) / 100)
  const isHatched = shape.fill !== 'none' && shape.fillStyle !== 'solid'
  // Asked for as the shape is indexed, so that an export or a first paint knows to wait for it.
  if (wobble > 0 || isHatched) roughGenerator()
  return wobble + Math.max(shape.strokeWidth / 2, isHatched ? hatchGapOf(shape) * 1.25 : 0)
}

function dashesOf(shape: Shape, look: Look): number[] | undefined {
  if (shape.dash === 'solid') return undefined
  const segments = Math.max(1, (shape.points?.length ?? 0) / 10)
  const unit = Math.max(shape.strokeWidth, (spanOf(shape) * segments) / MAX_REPEATS / 5)
  if (unit * look.scale < 0.3) return undefined
  return shape.dash === 'dashed' ? [unit * 3 + 2, unit * 3 + 2] : [0.75, unit * 2.5 + 1]
}

/** A path in the shape's stroke colour, width and look. */
export function lineFigure(shape: Shape, trace: Trace, look: Look, dashed = true): Figure {
  // An outline in the fill's colour is part of the fill, as on a white box that blanks out an answer.
  const isPartOfFill = shape.stroke === shape.fill && shape.fillStyle === 'solid'
  const paint = inkOn(shape.stroke, isPartOfFill ? { theme: look.theme } : look)
  const dashes = dashed ? dashesOf(shape, look) : undefined
  const generator = paint && shape.roughness > 0 && look.scale >= MIN_ROUGH_SCALE && roughGenerator()
  if (!generator) return stroked(trace, paint, shape.strokeWidth, dashes)
  const [set] = generator.path(pathData(trace), { ...roughOptions(shape), disableMultiStroke: !!dashes }).sets
  return stroked(set ? traceOps(set) : trace, paint, shape.strokeWidth, dashes)
}

/** The fill's paint, unless it is a pattern. */
export const solidFillOf = (shape: Shape, theme: Theme): string | null =>
  shape.fillStyle === 'solid' ? paintOf(shape.fill, 'fill', theme) : null

/** The inside of a path in the shape's fill colour and style. */
export function fillFigures(shape: Shape, trace: Trace, look: Look): Figure[] {
  const paint = paintOf(shape.fill, 'fill', look.theme)
  if (!paint) return []
  const gap = hatchGapOf(shape)
  const tooFine = gap * look.scale < 2 || (shape.points?.length ?? 0) > MAX_REPEATS
  const generator = shape.fillStyle !== 'solid' && !tooFine && roughGenerator()
  if (!generator) return [filled(trace, thinned(paint, FILL_COVERAGE[shape.fillStyle]))]
  // roughjs walks a polygon one unit at a time, so it is given one whose units are a share of the gap.
  const unit = gap / UNITS_PER_HATCH
  const polygon = (flatten(trace)[0] ?? []).map(({ x, y }): [number, number] => [x / unit, y / unit])
  // Each tile strokes all of the lines, and hundreds of curves that are a screen wide take it very long.
  const isStraight = shape.roughness === 0 || spanOf(shape) > MAX_BOWED_SPAN
  const rough = roughOptions(shape)
  // Lines that cross within one path take nearly three times as long to paint, so each direction is its own.
  const crosses = shape.fillStyle === 'cross-hatch'
  const sets = (crosses ? [HATCH_ANGLE, HATCH_ANGLE + 90] : [HATCH_ANGLE]).flatMap(
    (hachureAngle) =>
      generator.polygon(polygon, {
        ...rough,
        // Above a roughness of 1 the hatching draws on Math.random, and would differ from tile to tile.
        roughness: Math.min(rough.roughness ?? 0, 0.99),
        stroke: 'none',
        fill: paint,
        fillStyle: crosses ? 'hachure' : shape.fillStyle,
        hachureAngle,
        hachureGap: UNITS_PER_HATCH,
        disableMultiStrokeFill: isStraight,
      }).sets,
  )
  return sets.map((set) => stroked(traceOps(set, unit, isStraight), paint, gap / 6))
}

export function outlineFigures(shape: Shape, trace: Trace, look: Look): Figure[] {
  return [...fillFigures(shape, trace, look), lineFigure(shape, trace, look)]
}
