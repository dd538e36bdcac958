import { equalFlat } from 'lib0/object'
import { atom, type WritableAtom } from 'nanostores'
import type { ConnectionState } from './server/connection'
import type { Peer } from './peers/peer'
import type { Presence } from './presence/presence'
import type { Receipt } from './server/relay'
import {
  companionsAmong,
  copiesAmong,
  statusOfPeer,
  syncStateOf,
  type Companion,
  type Status,
} from './status'

interface Sources {
  /** This device. */
  readonly subject: string
  readonly presence: Presence
  connection(): ConnectionState
  isCaughtUp(): boolean
  hasBoard(): boolean
  isOutdated(): boolean
  peers(): readonly Peer[]
  digest(): string
  lastReceipt(): Receipt | null
}

/** Keeps the stores that say how a session stands and who is in it. */
export class Reporter {
  readonly status: WritableAtom<Status>
  readonly companions = atom<readonly Companion[]>([])
  dropped = 0

  constructor(private readonly sources: Sources) {
    this.status = atom(this.currentStatus())
  }

  showStatus(): void {
    this.status.set(this.currentStatus())
  }

  /** Updates the status cheaply after a change to the board, which no other device can have saved yet. */
  showChange(): void {
    const [status, hasBoard] = [this.status.get(), this.sources.hasBoard()]
    if (status.copiesElsewhere > 0 || status.hasBoard !== hasBoard)
      this.status.set({ ...status, copiesElsewhere: 0, hasBoard })
  }

  showCompanions(): void {
    const [before, now] = [
      this.companions.get(),
      companionsAmong(this.sources.peers(), this.sources.presence),
    ]
    if (now.length !== before.length || now.some((one, index) => !equalFlat(one, before[index] ?? {})))
      this.companions.set(now)
  }

  private currentStatus(): Status {
    const { subject, presence, digest, isCaughtUp, lastReceipt } = this.sources
    const [connection, peers] = [this.sources.connection(), this.sources.peers()]
    return {
      state: syncStateOf(connection, isCaughtUp()),
      connection,
      peers: peers.map((peer) => statusOfPeer(peer, presence)),
      copiesElsewhere: copiesAmong(peers, presence, subject, digest),
      hasBoard: this.sources.hasBoard(),
      isOutdated: this.sources.isOutdated(),
      dropped: this.dropped,
      lastReceipt: lastReceipt(),
    }
  }
}
