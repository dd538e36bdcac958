import type { Target } from '../suite'
import { counted, type Tally } from '../tally'
import type { View } from './course'
import type { Trial } from './trial'

export const FRAME_COST = 'Main thread, ms a frame'
const HALF: Target = { atMostShare: 0.5 }
const TENTH: Target = { atMostShare: 0.1 }
/** One frame and two at 60 Hz, in whole milliseconds. */
const [ONE_FRAME, TWO_FRAMES] = [17, 33]

export const gridOf = (shapes: number): string => `${counted(shapes)} shapes`

export interface Board {
  readonly name: string
  readonly shapes: number
  /** Whether the peers run it too. The others are held to the display. */
  readonly isCompared: boolean
  /** The board for a seed. Without it, the plan's generated scene is used. */
  readonly scene?: (seed: number) => object | Promise<object>
  readonly views?: readonly View[]
  readonly ratio?: number
  readonly throttle?: number
}

export function noteFile(tally: Tally, board: Board, subject: string, shownIn: number): void {
  const targets = board.isCompared ? [board.shapes >= 10_000 ? TENTH : HALF] : []
  const about = { work: `A file of ${board.name}, to painted`, unit: 'ms', targets }
  if (!board.throttle) tally.add(about, shownIn, subject)
}

/** Notes a trial's figures, each with its target. */
export function note(tally: Tally, board: Board, subject: string, trial: Trial, blank?: number): void {
  const isHeadline = board.name === gridOf(10_000)
  const open = { work: `Open ${board.name}, to painted`, unit: 'ms' }
  const openTargets = isHeadline ? [TENTH] : board.isCompared ? [] : [{ atMost: 3000 }]
  if (!board.throttle) tally.add({ ...open, targets: openTargets }, trial.paintedAt, subject)
  const memory = { unit: 'MB', targets: isHeadline ? [HALF] : [] }
  if (trial.heap) tally.add({ ...memory, work: `JS heap, ${board.name}` }, trial.heap, subject)
  if (trial.process && blank)
    tally.add(
      { ...memory, work: `Process above a blank page, ${board.name}` },
      trial.process - blank,
      subject,
    )

  for (const [work, { cost, p95, stall, sharp }] of trial.gestures) {
    const add = (unit: string, value: number, ...targets: Target[]) =>
      tally.add({ grid: board.name, work, unit, targets }, value, subject)
    add(FRAME_COST, cost, isHeadline && /^(Pan|Zoom|Drag).*fitted/.test(work) ? TENTH : HALF)
    if (subject !== 'Meshboard') continue
    add('p95 frame, ms', p95, { atMost: board.isCompared ? ONE_FRAME : TWO_FRAMES })
    add('Stall after, ms', stall, ...(board.isCompared ? [{ atMost: 50 }] : []))
    if (!board.isCompared) add('Sharp after, ms', sharp, ...(board.throttle ? [] : [{ atMost: 1000 }]))
  }
}
