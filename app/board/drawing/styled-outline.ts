import rough from 'roughjs'
import type { OpSet, Options } from 'roughjs/bin/core'
import { flatten, pathData, type Trace } from '../geometry/path'
import { paintOf } from '../palette'
import type { Shape } from '../shape'
import { filled, stroked, type Figure, type Look } from './figure'

const generator = rough.generator()

/** Beyond this many dashes or hatch lines across a shape, drawing them could stall a frame. */
const MAX_REPEATS = 1000
/** Below this scale the wobble of a hand-drawn line is under a pixel. */
const MIN_ROUGH_SCALE = 0.3

const spanOf = (shape: Shape): number => shape.width + shape.height

function traceOps({ ops }: OpSet): Trace {
  return (path) => {
    for (const { op, data } of ops) {
      const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0] = data
      if (op === 'move') path.moveTo(a, b)
      else if (op === 'lineTo') path.lineTo(a, b)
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
    roughness: shape.roughness * restraint,
    preserveVertices: shape.roughness < 2,
  }
}

/** How far a hand-drawn line can stray from the clean one. */
export function wobbleOf(shape: Shape): number {
  return shape.roughness * (5 + Math.min(spanOf(shape), 2000) / 100)
}

function dashesOf(shape: Shape, look: Look): number[] | undefined {
  if (shape.dash === 'solid') return undefined
  const segments = Math.max(1, (shape.points?.length ?? 0) / 10)
  const unit = Math.max(shape.strokeWidth, (spanOf(shape) * segments) / MAX_REPEATS / 5)
  if (unit * look.scale < 0.3) return undefined
  return shape.dash === 'dashed' ? [unit * 3 + 2, unit * 3 + 2] : [0.01, unit * 2.5 + 1]
}

/** A path in the shape's stroke colour, width and look. */
export function lineFigure(shape: Shape, trace: Trace, look: Look, dashed = true): Figure {
  const paint = paintOf(shape.stroke, 'ink', look.theme)
  const dashes = dashed ? dashesOf(shape, look) : undefined
  if (!paint || shape.roughness === 0 || look.scale < MIN_ROUGH_SCALE) {
    return stroked(trace, paint, shape.strokeWidth, dashes)
  }
  const [set] = generator.path(pathData(trace), { ...roughOptions(shape), disableMultiStroke: !!dashes }).sets
  return stroked(set ? traceOps(set) : trace, paint, shape.strokeWidth, dashes)
}

/** The inside of a path in the shape's fill colour and style. */
export function fillFigures(shape: Shape, trace: Trace, look: Look): Figure[] {
  const paint = paintOf(shape.fill, 'fill', look.theme)
  if (!paint) return []
  const gap = Math.max(shape.strokeWidth * 4, 4, spanOf(shape) / MAX_REPEATS)
  const tooFine = gap * look.scale < 2 || (shape.points?.length ?? 0) > MAX_REPEATS
  if (shape.fillStyle === 'solid' || tooFine) return [filled(trace, paint)]
  const polygon = (flatten(trace)[0] ?? []).map(({ x, y }): [number, number] => [x, y])
  const options = {
    ...roughOptions(shape),
    stroke: 'none',
    fill: paint,
    fillStyle: shape.fillStyle,
    hachureGap: gap,
  }
  // Above a roughness of 1 the hatching draws on Math.random, and would differ from tile to tile.
  const { sets } = generator.polygon(polygon, {
    ...options,
    roughness: Math.min(options.roughness ?? 0, 0.99),
  })
  return sets.map((set) => stroked(traceOps(set), paint, gap / 5))
}

export function outlineFigures(shape: Shape, trace: Trace, look: Look): Figure[] {
  return [...fillFigures(shape, trace, look), lineFigure(shape, trace, look)]
}
