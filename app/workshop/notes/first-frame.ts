import { boundsOfBox, centerOf, encloses, type Bounds } from '../../core/board/geometry/bounds'
import { clamp, distance } from '../../core/board/geometry/point'
import type { Shape } from '../../core/board/shape'

interface Clues {
  readonly view: Bounds
  /** The frame of this person's breakout group. */
  readonly group?: string | null
  /** Where their last quick note went. */
  readonly last?: string
}

/** The frame or column that a quick note starts in: that of one's group, or else the one in view. */
export function frameForQuickNote(frames: readonly Shape[], { view, group, last }: Clues): Shape | undefined {
  const [own, latest] = [group, last].map((wanted) => frames.find(({ id }) => id === wanted))
  if (own) return latest?.frame === own.id ? latest : own
  const holders = new Set(frames.map(({ frame }) => frame))
  const whole = frames.filter((frame) => !holders.has(frame.id) && encloses(view, boundsOfBox(frame)))
  if (whole.length > 0) return whole.find((frame) => frame === latest) ?? whole[0]
  const middle = centerOf(view)
  const wayTo = ({ x, y, width, height }: Shape): number =>
    distance(middle, { x: clamp(middle.x, x, x + width), y: clamp(middle.y, y, y + height) })
  return frames.toSorted((a, b) => wayTo(a) - wayTo(b) || a.width * a.height - b.width * b.height)[0]
}
