const MIN_FRAMES = 2
/** How long frames may wait in line. A stroke or a heartbeat that is sent meanwhile waits in the same line. */
const QUEUE_MILLISECONDS = 250
/** How many receipts the fastest is picked from. A queue delays every receipt, a busy tab only some. */
const JUDGED_RECEIPTS = 4

/** How many frames may be on their way at once: more while receipts are prompt, fewer as soon as they queue. */
export class SendWindow {
  private delays: number[] = []

  constructor(
    public frames: number,
    private readonly maxFrames: number,
  ) {}

  /** How long frames have lately had to wait in line. */
  get delay(): number {
    return Math.min(...this.delays)
  }

  /** `delay` is how much longer the receipt took than it would on an idle line. */
  acknowledged(delay: number): void {
    this.delays = [...this.delays, delay].slice(-JUDGED_RECEIPTS)
    const step = this.delay > QUEUE_MILLISECONDS ? -0.5 : 1
    this.frames = Math.min(this.maxFrames, Math.max(MIN_FRAMES, this.frames + step))
  }

  /** Starts small again, when nothing is known of the line. */
  collapse(): void {
    this.frames = MIN_FRAMES
  }
}
