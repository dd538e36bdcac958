import { boundsOfPoints, expand, overlaps, type Bounds } from '../../core/board/geometry/bounds'
import { applyMatrix } from '../../core/board/geometry/matrix'
import { distance, lerp } from '../../core/board/geometry/point'
import { distanceTo, firstOf, partsNear, passesNear, type Polyline } from '../../core/board/geometry/polyline'
import { packInk, unpackInk, type InkSample } from '../../core/board/ink'
import { inkDiameter } from '../../core/board/kinds/stroke'
import { matrixOf } from '../../core/board/placement'
import type { Shape, ShapeInput } from '../../core/board/shape'

const MAX_STEPS_PER_SEGMENT = 2000
/** A run of more samples takes too long to paint whole on each move. */
const MAX_WHOLE_SAMPLES = 1000

type Run = readonly InkSample[]

function samplesOnBoard(shape: Shape): InkSample[] {
  const { flipX, flipY, width, height } = shape
  const matrix = matrixOf(shape)
  return unpackInk(shape).map(({ x, y, pressure }) => {
    const point = applyMatrix(matrix, { x: flipX ? width - x : x, y: flipY ? height - y : y })
    return { x: point.x, y: point.y, pressure }
  })
}

/** The parts of a run that lie farther than `radius` from the eraser's way. */
function cut(samples: Run, way: Polyline, radius: number): Run[] {
  const swept = expand(boundsOfPoints(way), radius)
  const runs: InkSample[][] = [[]]
  samples.forEach((to, index) => {
    const from = (index > 0 && samples[index - 1]) || to
    if (!passesNear(from, to, swept)) return void runs.at(-1)?.push(to)
    // Samples can lie far apart, so a segment near the eraser is taken in small steps.
    const steps = Math.min(Math.ceil((distance(from, to) * 3) / radius) || 1, MAX_STEPS_PER_SEGMENT)
    for (let step = 1; step <= steps; step++) {
      const sample = { ...lerp(from, to, step / steps), pressure: to.pressure }
      if (distanceTo(way, sample) > radius) runs.at(-1)?.push(sample)
      else if (runs.at(-1)?.length) runs.push([])
    }
  })
  return runs.filter((run) => run.some((sample) => distance(sample, firstOf(run)) > radius / 4))
}

/** What is left of a stroke while the eraser cuts it. */
export class CutStroke {
  /** Each run of samples that is left, with the area that it paints. */
  private readonly runs = new Map<Run, Bounds>()
  private readonly diameter: number

  constructor(
    readonly stroke: Shape,
    private readonly zoom: number,
  ) {
    this.diameter = inkDiameter(stroke)
    this.runs.set(samplesOnBoard(stroke), stroke)
  }

  /** Takes out what a stretch of the eraser's way touches. Returns the areas that look different now. */
  rub(way: Polyline, radius: number): Bounds[] {
    const { diameter, runs } = this
    const reach = radius + diameter / 2
    const swept = expand(boundsOfPoints(way), reach)
    const touched = [...runs].filter(
      ([run, area]) => overlaps(area, swept) && partsNear(run, swept).length > 0,
    )
    return touched.map(([run, area]) => {
      runs.delete(run)
      for (const part of cut(run, way, reach)) runs.set(part, expand(boundsOfPoints(part), diameter))
      return run.length > MAX_WHOLE_SAMPLES ? expand(swept, reach + diameter) : area
    })
  }

  pieces(): ShapeInput[] {
    return [...this.runs.keys()].map((run) => this.pieceOf(run))
  }

  /** Pieces that look like what is left, though only within some bounds. */
  piecesIn(bounds: Bounds): ShapeInput[] {
    const around = expand(bounds, 2 * this.diameter)
    return [...this.runs]
      .filter(([, area]) => overlaps(area, bounds))
      .flatMap(([run]) => (run.length > MAX_WHOLE_SAMPLES ? partsNear(run, around) : [run]))
      .map((run) => this.pieceOf(run))
  }

  private pieceOf(run: Run): ShapeInput {
    return { ...this.stroke, angle: 0, flipX: false, flipY: false, ...packInk(run, Math.max(1, this.zoom)) }
  }
}
