import { create, int32 } from 'lib0/prng'
import { packInk } from '../../../app/core/board/ink'

/** What is on screen at 100 %, clear of the controls. */
const [WIDTH, HEIGHT] = [1100, 540]

/** Rows of loops, like a page of handwriting that never lifts the pen. */
export function longStroke(count: number): object[] {
  const rows = 20
  const samples = Array.from({ length: count }, (_, at) => {
    const down = (at / count) * rows
    const across = Math.abs((down % 2) - 1)
    return {
      x: 10 + across * (WIDTH - 20) + 9 * Math.cos(at / 4),
      y: 10 + (down / rows) * (HEIGHT - 20) + 9 * Math.sin(at / 4),
      pressure: 0.5 + 0.1 * Math.sin(at / 30),
    }
  })
  return [{ type: 'pen', ...packInk(samples) }]
}

/** Half are hand-drawn. */
export const hatchedBoxes = (count: number, times: number): object[] =>
  Array.from({ length: count }, (_, at) => ({
    type: 'rectangle',
    ...{ x: at * 10, y: at * 4, width: (WIDTH - 100) * times, height: (HEIGHT - 40) * times },
    ...{ fill: ['blue', 'red', 'green'][at % 3], fillStyle: 'cross-hatch', roughness: at % 2 },
  }))

/** Notes that lie up to `spread` from one spot. */
export function stackedNotes(count: number, spread: number, seed: number): object[] {
  const random = create(seed)
  return Array.from({ length: count }, (_, at) => ({
    type: 'note',
    x: WIDTH / 2 - 100 + int32(random, -spread, spread),
    y: HEIGHT / 2 - 100 + int32(random, -spread, spread),
    text: `Idea number ${at}, which somebody wrote down`,
  }))
}

/** A box in the middle, with an elbow arrow to each of the boxes along the top and the bottom. */
export function hub(count: number): object[] {
  const box = (id: string, x: number, y: number) =>
    ({ id, type: 'rectangle', x, y, width: 80, height: 50, fill: 'blue', text: id }) as const
  const step = (WIDTH - 80) / (count / 2 - 1)
  const boxes = Array.from({ length: count }, (_, at) =>
    box(`b${at}`, Math.floor(at / 2) * step, (at % 2) * (HEIGHT - 50)),
  )
  const arrows = boxes.map(({ id }) => ({
    id: `tied ${id}`,
    type: 'arrow',
    route: 'elbow',
    start: 'hub',
    end: id,
  }))
  return [{ ...box('hub', WIDTH / 2 - 40, HEIGHT / 2 - 50), height: 100 }, ...boxes, ...arrows]
}
