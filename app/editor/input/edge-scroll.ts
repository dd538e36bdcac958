import { clamp, type Point } from '../../core/board/geometry/point'
import type { Cancel, FrameClock } from '../frame-clock'
import type { View } from '../view'

const EDGE_PIXELS = 20
const PIXELS_PER_MILLISECOND = 0.9
/** A drag that only brushes the edge should not move the board. */
const DELAY_MILLISECONDS = 200

function pull(position: number, length: number): number {
  const beyond = position - clamp(position, EDGE_PIXELS, length - EDGE_PIXELS)
  return clamp(beyond / EDGE_PIXELS, -1.5, 1.5)
}

/** Scrolls the board while a drag rests at the edge of the screen. */
export class EdgeScroll {
  private push: Point = { x: 0, y: 0 }
  private cancel: Cancel | null = null

  constructor(
    private readonly view: View,
    private readonly clock: FrameClock,
  ) {}

  follow(screen: Point): void {
    const { width, height } = this.view.size.get()
    this.push = { x: pull(screen.x, width), y: pull(screen.y, height) }
    if (this.push.x === 0 && this.push.y === 0) this.stop()
    else this.cancel ??= this.clock.after(DELAY_MILLISECONDS, () => this.scroll(this.clock.now()))
  }

  stop(): void {
    this.cancel?.()
    this.cancel = null
  }

  private scroll(since: number): void {
    const now = this.clock.now()
    const travel = Math.min(now - since, 50) * PIXELS_PER_MILLISECOND
    this.cancel = this.clock.nextFrame(() => this.scroll(now))
    this.view.panBy({ x: this.push.x * travel, y: this.push.y * travel })
  }
}
