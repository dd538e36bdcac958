/** Something that takes memory on others' behalf, and can give it up without any work being lost. */
export interface Holder {
  readonly heldBytes: number
  shed(): void
}

/** One cap for all relay logs, half-received messages and send buffers. The largest holders give way. */
export class MemoryBudget {
  /** As of the last check. */
  usedBytes = 0
  private growth = 0

  constructor(
    private readonly maxBytes: number,
    private readonly holders: () => Holder[],
  ) {}

  /** Time to do without what only makes things faster. */
  get isTight(): boolean {
    return this.usedBytes > this.maxBytes / 2
  }

  /** Notes that memory use may have grown. Adding it up is slow, so that waits until enough has passed through. */
  mayHaveGrown(bytes: number): void {
    this.growth += bytes
    if (this.growth > this.maxBytes / 8) this.check()
  }

  check(): void {
    this.growth = 0
    const holders = this.holders()
    this.usedBytes = holders.reduce((total, holder) => total + holder.heldBytes, 0)
    if (this.usedBytes <= this.maxBytes) return
    const sized = holders.map((holder) => ({ holder, bytes: holder.heldBytes }))
    for (const { holder, bytes } of sized.sort((a, b) => b.bytes - a.bytes)) {
      if (this.usedBytes <= this.maxBytes * 0.75) return
      this.usedBytes -= bytes
      holder.shed()
    }
  }
}
