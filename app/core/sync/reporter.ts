import { equalFlat } from 'lib0/object'
import type { WritableAtom } from 'nanostores'
import { Alarm, type Clock } from '../../../signaling/platform/clock'
import type { Arrival } from './arrival'
import type { Keeper } from './holding/keeper'
import type { ConnectionState } from './server/connection'
import type { Peer } from './peers/peer'
import type { Presence } from './presence/presence'
import type { Seen } from './presence/sightings'
import type { Receipt } from './server/relay'
import { copiesAmong, downloadAmong, statusOfPeer, syncStateOf, type Companion, type Status } from './status'

/** In a hall news comes all the time, and each showing goes through all members. */
const HALL_COMPANIONS_MILLISECONDS = 30

interface Sources {
  /** This device. */
  readonly subject: string
  readonly presence: Presence
  readonly arrival: Pick<Arrival, 'hasBoard' | 'isPartial'>
  readonly keeper: Pick<Keeper, 'state' | 'progress' | 'picturesComing'>
  isHall(): boolean
  isInStep(): boolean
  connection(): ConnectionState
  isCaughtUp(): boolean
  isOutdated(): boolean
  peers(): readonly Peer[]
  digest(): string
  lastReceipt(): Receipt | null
}

export interface Stores {
  readonly status: WritableAtom<Status>
  readonly companions: WritableAtom<readonly Companion[]>
}

/** The fresh list, or the known one if they are equal. Keeping its identity spares its readers their work. */
const ifListChanged = <Item extends object>(
  known: readonly Item[],
  fresh: readonly Item[],
): readonly Item[] =>
  known.length === fresh.length && fresh.every((item, index) => equalFlat(item, known[index] ?? {}))
    ? known
    : fresh

/** Keeps the stores that say how a session stands and who is in it. */
export class Reporter {
  private readonly status: Stores['status']
  private readonly companions: Stores['companions']
  private readonly companionsDue: Alarm
  private readonly known = new WeakMap<Seen, Companion>()
  dropped = 0

  constructor(
    { status, companions }: Stores,
    private readonly sources: Sources,
    clock: Clock,
  ) {
    this.status = status
    this.companions = companions
    this.companionsDue = new Alarm(clock, () => this.setCompanions())
  }

  showStatus(): void {
    this.status.set(this.currentStatus())
  }

  /** Updates the status cheaply after a change to the board, which no other device can have saved yet. */
  showChange(): void {
    const status = this.status.get()
    if (status.hold.name === 'held') this.showStatus()
    else if (status.copiesElsewhere > 0) this.status.set({ ...status, copiesElsewhere: 0 })
  }

  /** Updates the status if a download has advanced by a whole percent. */
  showProgress(): void {
    if (this.download() !== this.status.get().download) this.showStatus()
  }

  showCompanions(): void {
    if (this.sources.isHall()) this.companionsDue.ensure(HALL_COMPANIONS_MILLISECONDS)
    else this.setCompanions()
  }

  private setCompanions(): void {
    this.companionsDue.clear()
    const { peers, presence } = this.sources
    const now = peers().map((peer) => this.companionOf(peer, presence.of(peer)))
    this.companions.set(
      ifListChanged(
        this.companions.get(),
        now.filter((one) => !!one),
      ),
    )
  }

  /** The same object for as long as nothing is heard of them, so that a hall's silent members cost next to nothing. */
  private companionOf(peer: Peer, seen: Seen): Companion | undefined {
    if (!seen.profile || !peer.isReachable || peer.member.isVisiting) return undefined
    const known = this.known.get(seen)
    if (known) return known
    const { channel: id, subject, role } = peer.member
    const { profile, activity, roomState } = seen
    const companion = { id, subject, role, name: profile.name, color: profile.color, activity, roomState }
    this.known.set(seen, companion)
    return companion
  }

  private download(): number | null {
    const { peers, arrival, keeper } = this.sources
    return keeper.progress ?? downloadAmong(peers(), arrival.hasBoard)
  }

  private currentStatus(): Status {
    const { subject, presence, digest, isCaughtUp, lastReceipt, keeper } = this.sources
    const [connection, peers] = [this.sources.connection(), this.sources.peers()]
    const { hasBoard, isPartial } = this.sources.arrival
    const download = this.download()
    // However long it takes, this device is not live while someone here has what it knows that it lacks.
    const isOffered =
      (!hasBoard || isPartial) &&
      peers.some((peer) => peer.path !== 'unreachable' && presence.of(peer).holding?.hasBoard)
    return {
      state: syncStateOf(
        connection,
        this.sources.isOutdated() || (isCaughtUp() && !isOffered && download === null),
      ),
      connection,
      peers: ifListChanged(
        this.status.get().peers,
        peers.filter(({ member }) => !member.isVisiting).map((peer) => statusOfPeer(peer, presence)),
      ),
      visitors: peers.flatMap((peer) => (peer.member.isVisiting ? statusOfPeer(peer, presence) : [])),
      copiesElsewhere: hasBoard ? copiesAmong(peers, presence, subject, digest) : 0,
      hasBoard,
      isPartial,
      hold: keeper.state,
      picturesComing: keeper.picturesComing,
      isInStep: this.sources.isInStep(),
      download,
      isOutdated: this.sources.isOutdated(),
      dropped: this.dropped,
      lastReceipt: lastReceipt(),
    }
  }
}
