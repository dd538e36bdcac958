/** Runs a function on the next frame when asked, and never otherwise. */
export class FrameLoop {
  private state: 'idle' | 'waiting' | 'stopped' = 'idle'
  private frame = 0
  private timer: ReturnType<typeof setTimeout> | undefined

  constructor(private readonly run: () => void) {}

  readonly request = (): void => {
    if (this.state !== 'idle') return
    this.state = 'waiting'
    this.frame = requestAnimationFrame(this.flush)
  }

  /** Asks for a frame after a delay, unless one that was asked for in this way is still to come. */
  requestIn(milliseconds: number): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined
      this.request()
    }, milliseconds)
  }

  /** Runs now what is waiting for a frame. */
  readonly flush = (): void => {
    if (this.state !== 'waiting') return
    cancelAnimationFrame(this.frame)
    this.state = 'idle'
    this.run()
  }

  stop(): void {
    this.state = 'stopped'
    cancelAnimationFrame(this.frame)
    clearTimeout(this.timer)
  }
}

/** Says yes until some time from now. */
export function budgetOf(milliseconds: number): () => boolean {
  const deadline = performance.now() + milliseconds
  return () => performance.now() < deadline
}
