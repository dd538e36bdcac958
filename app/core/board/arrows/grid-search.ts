import FlatQueue from 'flatqueue'
import type { Bounds } from '../geometry/bounds'
import type { Point } from '../geometry/point'

/** A place where a route may begin or end, with the upright step that leads away from it. */
export interface Port {
  readonly point: Point
  readonly heading: Point
  readonly cost: number
}

/** How far from a shape a route turns, which leaves room for a head. */
export const CLEARANCE = 24
const TURN_COST = 50
/** What a unit of length costs beyond itself, close beside a shape and within one. */
const [NEAR, NEAR_COST, INSIDE_COST] = [10, 1, 60]
/** A little greed spares the search most of the routes that are equally long. */
const GREED = 1.02

/** Right, down, left, up. */
const directionOf = ({ x, y }: Point): number => (x > 0 ? 0 : y > 0 ? 1 : x < 0 ? 2 : 3)

/** The lines along one axis that a route may follow: through ports, around shapes, and down narrow gaps. */
function linesAlong(spans: readonly (readonly [number, number])[], ports: readonly number[]): number[] {
  const lines = new Set(ports)
  for (const [min, max] of spans) {
    lines.add(min - CLEARANCE).add(max + CLEARANCE)
    const next = spans.reduce(
      (nearest, [other]) => (other > max ? Math.min(nearest, other) : nearest),
      Infinity,
    )
    if (next - max < 1.5 * CLEARANCE) lines.add((max + next) / 2)
  }
  return [...lines].sort((a, b) => a - b)
}

/** For each step from a crossing to the next one in `steps`, its cost per unit. Indexed by lane, then by step. */
function tollsOf(steps: readonly number[], lanes: readonly number[], boxes: readonly Bounds[]): Uint8Array {
  const tolls = new Uint8Array(steps.length * lanes.length)
  for (const { minX, minY, maxX, maxY } of boxes) {
    const first = Math.max(0, steps.findIndex((step) => step > minX) - 1)
    lanes.forEach((lane, index) => {
      if (lane <= minY - NEAR || lane >= maxY + NEAR) return
      const toll = lane > minY - 2 && lane < maxY + 2 ? INSIDE_COST : NEAR_COST
      for (let step = first, at = index * steps.length + first; (steps[step] ?? maxX) < maxX; step++, at++)
        tolls[at] = Math.max(tolls[at] ?? 0, toll)
    })
  }
  return tolls
}

const transposed = ({ minX, minY, maxX, maxY }: Bounds): Bounds => ({
  minX: minY,
  minY: minX,
  maxX: maxY,
  maxY: maxX,
})

/** The corners of the cheapest upright route from a start to an end, by A*. It crosses a box only if it is shut in. */
export function searchGrid(
  starts: readonly Port[],
  ends: readonly Port[],
  boxes: readonly Bounds[],
): Point[] | null {
  const points = [...starts, ...ends].map(({ point }) => point)
  const xs = linesAlong(
    boxes.map(({ minX, maxX }) => [minX, maxX]),
    points.map(({ x }) => x),
  )
  const ys = linesAlong(
    boxes.map(({ minY, maxY }) => [minY, maxY]),
    points.map(({ y }) => y),
  )
  const [flatTolls, uprightTolls] = [tollsOf(xs, ys, boxes), tollsOf(ys, xs, boxes.map(transposed))]
  const width = xs.length
  const nodeAt = ({ x, y }: Point): number => ys.indexOf(y) * width + xs.indexOf(x)
  const pointOf = (state: number): Point => ({
    x: xs[(state >> 2) % width] ?? 0,
    y: ys[Math.floor((state >> 2) / width)] ?? 0,
  })

  // A state is a crossing and the direction in which it was reached. One more stands for having arrived.
  const arrived = width * ys.length * 4
  const costs = new Float64Array(arrived + 1).fill(Infinity)
  const before = new Int32Array(arrived + 1)
  const isDone = new Uint8Array(arrived + 1)
  const goals = new Map(
    ends.map(({ point, heading, cost }) => [nodeAt(point) * 4 + (directionOf(heading) ^ 2), cost]),
  )
  const queue = new FlatQueue<number>()
  const estimate = (x: number, y: number, direction: number): number => {
    let least = Infinity
    for (const { point, cost } of ends) {
      const [ahead, aside] = direction & 1 ? [point.y - y, point.x - x] : [point.x - x, point.y - y]
      const turns = (direction & 2 ? ahead > 0 : ahead < 0) ? 2 : aside === 0 ? 0 : 1
      least = Math.min(least, (Math.abs(ahead) + Math.abs(aside)) * GREED + turns * TURN_COST + cost)
    }
    return least
  }
  const step = (from: number, node: number, direction: number, cost: number): void => {
    const [column, row] = [node % width, Math.floor(node / width)]
    const sign = direction & 2 ? -1 : 1
    const [toColumn, toRow] = direction & 1 ? [column, row + sign] : [column + sign, row]
    const [x, y] = [xs[toColumn], ys[toRow]]
    if (x === undefined || y === undefined) return
    const toll =
      direction & 1
        ? uprightTolls[column * ys.length + Math.min(row, toRow)]
        : flatTolls[row * width + Math.min(column, toColumn)]
    const total = cost + Math.abs(x - (xs[column] ?? 0) + (y - (ys[row] ?? 0))) * (1 + (toll ?? 0))
    const state = (toRow * width + toColumn) * 4 + direction
    if (isDone[state] || total >= (costs[state] ?? 0)) return
    costs[state] = total
    before[state] = from
    queue.push(state, total + estimate(x, y, direction))
  }

  starts.forEach(({ point, heading, cost }, index) =>
    step(-1 - index, nodeAt(point), directionOf(heading), cost),
  )
  for (let state = queue.pop(); state !== arrived; state = queue.pop()) {
    if (state === undefined) return null
    if (isDone[state]) continue
    isDone[state] = 1
    const [cost, direction] = [costs[state] ?? 0, state & 3]
    const total = cost + (goals.get(state) ?? Infinity)
    if (total < (costs[arrived] ?? 0)) {
      costs[arrived] = total
      before[arrived] = state
      queue.push(arrived, total)
    }
    step(state, state >> 2, direction, cost)
    step(state, state >> 2, (direction + 1) & 3, cost + TURN_COST)
    step(state, state >> 2, (direction + 3) & 3, cost + TURN_COST)
  }

  const corners: Point[] = []
  let [state, direction] = [before[arrived] ?? -1, -1]
  for (; state >= 0; direction = state & 3, state = before[state] ?? -1)
    if ((state & 3) !== direction) corners.push(pointOf(state))
  return [(starts[-1 - state] as Port).point, ...corners.reverse()]
}
