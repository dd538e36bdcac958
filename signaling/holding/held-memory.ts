import type { HeldBoard } from './held-board'

interface Account {
  bytes: number
  readonly boards: Set<HeldBoard>
}

/** Shares out the memory for held boards. When it is short, the address that holds most loses its largest board. */
export class HeldMemory {
  usedBytes = 0
  private readonly accounts = new Map<string, Account>()

  constructor(readonly maxBytes: number) {}

  readonly note = (board: HeldBoard, address: string, bytes: number): void => {
    const account = this.accounts.get(address) ?? { bytes: 0, boards: new Set() }
    account.bytes += bytes
    account.boards[board.shares.has(address) ? 'add' : 'delete'](board)
    if (account.bytes > 0) this.accounts.set(address, account)
    else this.accounts.delete(address)
    this.usedBytes += bytes
  }

  /** The boards that must go for an address to add bytes to one. Null if that one would be the first to go. */
  victimsFor(growing: HeldBoard, address: string, bytes: number): HeldBoard[] | null {
    let excess = this.usedBytes + bytes - this.maxBytes
    if (excess <= 0) return []
    const totals = new Map(Array.from(this.accounts, ([holder, account]) => [holder, account.bytes]))
    totals.set(address, (totals.get(address) ?? 0) + bytes)
    const queues = new Map<string, HeldBoard[]>()
    const victims = new Set<HeldBoard>()
    while (excess > 0) {
      let heaviest = address
      for (const [holder, total] of totals) if (total > (totals.get(heaviest) ?? 0)) heaviest = holder
      const queue =
        queues.get(heaviest) ?? this.smallestFirst(heaviest, growing, heaviest === address ? bytes : 0)
      queues.set(heaviest, queue)
      const victim = queue.pop()
      if (!victim || victim === growing) return null
      if (victims.has(victim)) continue
      victims.add(victim)
      excess -= victim.bytes
      for (const [holder, share] of victim.shares) totals.set(holder, (totals.get(holder) ?? 0) - share)
    }
    return [...victims]
  }

  /** An address's boards, with the growing one after its equals, so that two cannot push each other out for ever. */
  private smallestFirst(address: string, growing: HeldBoard, growth: number): HeldBoard[] {
    const shareOf = (board: HeldBoard): number =>
      (board.shares.get(address) ?? 0) + (board === growing ? growth + 0.5 : 0)
    const boards = new Set(this.accounts.get(address)?.boards)
    if (growth > 0) boards.add(growing)
    return [...boards].sort((a, b) => shareOf(a) - shareOf(b))
  }
}
