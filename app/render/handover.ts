/** How long a peer's finished gesture stays on screen while its shape is on the way. */
export const HANDOVER_MILLISECONDS = 1000

export interface Making<Item> {
  /** The id of the shape that it becomes. */
  readonly id: string
  readonly item: Item
  /** A peer's shape travels apart from their gesture, and may come before or after its end. */
  readonly isRemote: boolean
}

/** Keeps what is being made on screen until the stored shape is painted, so that there is never a gap. */
export class Handover<Item> {
  private readonly shown = new Map<string, Making<Item> & { endedAt: number | null }>()

  constructor(private readonly isStored: (id: string) => boolean) {}

  /** Whether something may have to go when its time is up. */
  get isWaiting(): boolean {
    return [...this.shown.values()].some(({ endedAt }) => endedAt !== null)
  }

  /** What to show now. `isPainted` says that the tiles are up to date with the board. */
  update(current: readonly Making<Item>[], isPainted: boolean, now: number): Making<Item>[] {
    for (const making of this.shown.values()) making.endedAt ??= now
    for (const making of current)
      if (this.shown.has(making.id) || !this.isStored(making.id))
        this.shown.set(making.id, { ...making, endedAt: null })
    for (const { id, endedAt, isRemote } of this.shown.values()) {
      const isAbandoned = endedAt !== null && (!isRemote || now - endedAt >= HANDOVER_MILLISECONDS)
      if (this.isStored(id) ? isPainted : isAbandoned) this.shown.delete(id)
    }
    return [...this.shown.values()]
  }
}
