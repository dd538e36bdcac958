/** Time that moves only when told to. */
export class FakeClock {
  time = 0
  /** Latest first, so that the next is popped from the end. */
  private queue = []

  now = () => this.time

  after = (milliseconds, run) => {
    const timer = { at: this.time + Math.max(0, milliseconds), run }
    let [low, high] = [0, this.queue.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if (this.queue[middle].at > timer.at) low = middle + 1
      else high = middle
    }
    this.queue.splice(low, 0, timer)
    return () => {
      const index = timer.run ? this.queue.indexOf(timer) : -1
      if (index >= 0) this.queue.splice(index, 1)
    }
  }

  get pending() {
    return this.queue.length
  }

  advance(milliseconds) {
    const end = this.time + milliseconds
    while (this.step(end));
  }

  /** Runs the next timer, if one is due by `end`. Otherwise it goes to `end`, and says so with false. */
  step(end) {
    const timer = this.queue.at(-1)?.at <= end ? this.queue.pop() : null
    this.time = timer?.at ?? end
    if (!timer) return false
    const { run } = timer
    timer.run = null
    run()
    return true
  }
}

/** One machine: its own idea of the time, and a lid that can be shut. */
export class Machine {
  private held = null

  constructor(
    private world,
    private skew = 0,
  ) {}

  now = () => this.world.now() + this.skew

  after = (milliseconds, run) => {
    let isCancelled = false
    const cancel = this.world.after(milliseconds, () => this.run(() => isCancelled || run()))
    return () => {
      isCancelled = true
      cancel()
    }
  }

  get isAsleep() {
    return this.held !== null
  }

  run(task) {
    if (this.held) this.held.push(task)
    else task()
  }

  sleep() {
    this.held ??= []
  }

  wake() {
    const { held } = this
    this.held = null
    held?.forEach((task) => task())
  }
}
