import FlatQueue from 'flatqueue'
import type { Bounds } from '../geometry/bounds'
import type { Point } from '../geometry/point'

/** A place where a route may begin or end, with the upright step that leads away from it. */
export interface Port {
  readonly point: Point
  readonly heading: Point
  readonly cost: number
}

export interface Obstacle extends Bounds {
  /** It is crossed when the way around is long, as a swimlane has to be. */
  readonly isOpen?: boolean
}

/** How far from a shape a route turns, which leaves room for a head. */
export const CLEARANCE = 24
/** A route that passes a shape nearer than this may cross the heads of its arrows. */
export const NEAR = 18
const TURN_COST = 50
/** What a unit of length costs beyond itself, near a shape or in an open one, and within a solid one. */
const [NEAR_TOLL, INSIDE_TOLL] = [1, 60]
/** Greed spares the search the many routes that are about as long. It grows with the number of obstacles. */
const [LEAST_GREED, GREED_PER_OBSTACLE, MOST_GREED] = [1.02, 0.015, 1.5]

/** Right, down, left, up. */
const directionOf = ({ x, y }: Point): number => (x > 0 ? 0 : y > 0 ? 1 : x < 0 ? 2 : 3)

/** The upright lines that a route may follow. */
interface Columns {
  readonly at: Float64Array
  /** Those down the middle of a narrow gap, which are as far from its sides as they can be. */
  readonly middles: ReadonlySet<number>
}

function columnsOf(boxes: readonly Obstacle[], ports: readonly number[]): Columns {
  const middles = new Set<number>()
  const all = new Set(ports)
  for (const box of boxes) {
    all.add(box.minX - CLEARANCE).add(box.maxX + CLEARANCE)
    for (const other of boxes) {
      const gap = other.minX - box.maxX
      if (gap <= 0 || gap >= CLEARANCE + NEAR) continue
      const faces = other.minY < box.maxY + 2 * CLEARANCE && box.minY < other.maxY + 2 * CLEARANCE
      if (faces || boxes.length === 2) middles.add(box.maxX + gap / 2)
    }
  }
  for (const middle of middles) all.add(middle)
  return { at: Float64Array.from([...all]).sort(), middles }
}

/** The toll for each step down a column, from one row to the next. Indexed by column, then by row. */
function tollsOf({ at, middles }: Columns, rows: Float64Array, boxes: readonly Obstacle[]): Uint8Array {
  const tolls = new Uint8Array(at.length * rows.length)
  for (const { minX, minY, maxX, maxY, isOpen } of boxes) {
    let first = 0
    while ((rows[first + 1] ?? Infinity) <= minY) first++
    for (let column = 0; column < at.length; column++) {
      const x = at[column] as number
      const apart = Math.max(minX - x, x - maxX)
      if (apart >= NEAR || (apart > NEAR / 3 && middles.has(x))) continue
      const toll = apart < 2 && !isOpen ? INSIDE_TOLL : NEAR_TOLL
      for (let row = first, index = column * rows.length + first; (rows[row] ?? maxY) < maxY; row++, index++)
        if (toll > (tolls[index] as number)) tolls[index] = toll
    }
  }
  return tolls
}

function transposed({ minX, minY, maxX, maxY, isOpen }: Obstacle): Obstacle {
  return { minX: minY, minY: minX, maxX: maxY, maxY: maxX, isOpen }
}

/** A route's arrival at a crossing of the grid. */
interface Visit {
  readonly column: number
  readonly row: number
  readonly direction: number
  readonly cost: number
  readonly before: Visit | null
  /** It has reached an end, and its cost is complete. */
  readonly isLast: boolean
}

/** The corners of a cheap upright route from a start to an end, by A*. It crosses a solid box only if it is shut in. */
export function searchGrid(
  starts: readonly Port[],
  ends: readonly Port[],
  boxes: readonly Obstacle[],
): Point[] | null {
  const points = [...starts, ...ends].map(({ point }) => point)
  const turned = boxes.map(transposed)
  const columns = columnsOf(
    boxes,
    points.map(({ x }) => x),
  )
  const rows = columnsOf(
    turned,
    points.map(({ y }) => y),
  )
  const [xs, ys] = [columns.at, rows.at]
  const [uprightTolls, flatTolls] = [tollsOf(columns, ys, boxes), tollsOf(rows, xs, turned)]
  const greed = Math.min(MOST_GREED, LEAST_GREED + Math.max(0, boxes.length - 6) * GREED_PER_OBSTACLE)
  const stateOf = (column: number, row: number, direction: number): number =>
    (row * xs.length + column) * 4 + direction
  const goals = ends.map(({ point: { x, y }, heading, cost }) => {
    const direction = directionOf(heading) ^ 2
    return { x, y, direction, cost, state: stateOf(xs.indexOf(x), ys.indexOf(y), direction) }
  })
  const isDone = new Uint8Array(xs.length * ys.length * 4)
  const queue = new FlatQueue<Visit>()

  function estimate(x: number, y: number, direction: number): number {
    let least = Infinity
    for (const goal of goals) {
      const ahead = (direction & 1 ? goal.y - y : goal.x - x) * (direction & 2 ? -1 : 1)
      const aside = (direction & 1 ? goal.x - x : goal.y - y) * (goal.direction & 2 ? -1 : 1)
      let turns = ahead >= 0 && aside >= 0 ? 1 : 3
      if (goal.direction === direction) turns = ahead < 0 ? 4 : aside === 0 ? 0 : 2
      else if (goal.direction === (direction ^ 2)) turns = 2
      const cost = (Math.abs(ahead) + Math.abs(aside) + turns * TURN_COST) * greed + goal.cost
      if (cost < least) least = cost
    }
    return least
  }

  function step(before: Visit, direction: number, turnCost: number): void {
    const sign = direction & 2 ? -1 : 1
    const column = before.column + (direction & 1 ? 0 : sign)
    const row = before.row + (direction & 1 ? sign : 0)
    if (
      column < 0 ||
      row < 0 ||
      column >= xs.length ||
      row >= ys.length ||
      isDone[stateOf(column, row, direction)]
    )
      return
    const x = xs[column] as number
    const y = ys[row] as number
    const toll =
      direction & 1
        ? uprightTolls[column * ys.length + Math.min(row, before.row)]
        : flatTolls[row * xs.length + Math.min(column, before.column)]
    const length = Math.abs(
      direction & 1 ? y - (ys[before.row] as number) : x - (xs[before.column] as number),
    )
    const cost = before.cost + turnCost + length * (1 + (toll as number))
    queue.push({ column, row, direction, cost, before, isLast: false }, cost + estimate(x, y, direction))
  }

  for (const { point, heading, cost } of starts) {
    const [column, row] = [xs.indexOf(point.x), ys.indexOf(point.y)]
    step({ column, row, direction: -1, cost, before: null, isLast: false }, directionOf(heading), 0)
  }
  let visit = queue.pop()
  for (; visit && !visit.isLast; visit = queue.pop()) {
    const { column, row, direction, cost } = visit
    const state = stateOf(column, row, direction)
    if (isDone[state]) continue
    isDone[state] = 1
    for (const goal of goals)
      if (goal.state === state) queue.push({ ...visit, isLast: true }, cost + goal.cost)
    step(visit, direction, 0)
    step(visit, (direction + 1) & 3, TURN_COST)
    step(visit, (direction + 3) & 3, TURN_COST)
  }

  const corners: Point[] = []
  for (let at = visit ?? null, onward = NaN; at; onward = at.direction, at = at.before)
    if (at.direction !== onward) corners.push({ x: xs[at.column] as number, y: ys[at.row] as number })
  return visit ? corners.reverse() : null
}
