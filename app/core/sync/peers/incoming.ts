import { FRAME_BYTES, MAX_WINDOW_FRAMES, type Part } from './frame'

/** As much of a large message as has arrived. Memory is taken as parts come, never on a claimed size. */
export class Incoming {
  /** All bytes before this are here. */
  through = 0
  /** By where they start. Parts can overtake each other when the path changes. */
  private readonly parts = new Map<number, Uint8Array>()

  constructor(
    readonly id: number,
    readonly length: number,
  ) {}

  get heldBytes(): number {
    return this.parts.size * FRAME_BYTES
  }

  /** False for a part that cannot belong to this message. */
  add({ at, of, data }: Part): boolean {
    const fits =
      of === this.length && at % FRAME_BYTES === 0 && data.length === Math.min(FRAME_BYTES, of - at)
    if (!fits || data.length === 0 || at > this.through + MAX_WINDOW_FRAMES * FRAME_BYTES) return false
    if (!this.parts.has(at)) this.parts.set(at, data)
    for (let next = this.parts.get(this.through); next; next = this.parts.get(this.through))
      this.through += next.length
    return true
  }

  /** Null until all of it is here. */
  whole(): Uint8Array | null {
    if (this.through < this.length) return null
    const whole = new Uint8Array(this.length)
    for (const [at, part] of this.parts) whole.set(part, at)
    return whole
  }
}
