import { Alarm, type Clock } from '../../../../signaling/platform/clock'
import { LIMITS } from '../../../../signaling/protocol/limits'
import type { Arrival } from '../arrival'
import type { Peer } from '../peers/peer'
import type { Relay } from './relay'
import type { Replica } from '../repair/replica'

const SNAPSHOT_MILLISECONDS = 250

/** Sends an editor's own changes: once to each linked peer, and to the relay log if anyone reads it. */
export class Publisher {
  /** Whether changes go to the relay log. While the server is away the last known answer stands. */
  private logHasReaders = false
  private lingers = false
  /** A lingering room has no snapshot of this board, because it was empty when one was due. */
  private owesSnapshot = false
  private readonly snapshotDue: Alarm

  constructor(
    private readonly replica: Replica,
    private readonly relay: Relay,
    private readonly peers: () => readonly Peer[],
    private readonly arrival: Pick<Arrival, 'hasBoard' | 'isPartial'>,
    clock: Clock,
  ) {
    this.snapshotDue = new Alarm(clock, () => this.offerSnapshot())
  }

  welcomed(lingers: boolean): void {
    this.lingers = lingers
    this.countReaders()
  }

  publish(update: Uint8Array, isJoined: boolean): void {
    const peers = this.peers()
    if (isJoined) this.countReaders()
    if (peers.length === 0 && !this.logHasReaders) return
    const envelope = this.replica.seal({ kind: 'change', update })
    const fitsLog = envelope.length <= LIMITS.entryBytes
    for (const peer of peers)
      if (peer.path === 'direct' || !fitsLog) peer.send({ type: 'envelope', data: envelope })
    if (fitsLog && this.logHasReaders) this.relay.publish(envelope)
    else this.noteUnlogged()
    if (this.owesSnapshot) this.offerSnapshot()
  }

  /** Schedules a snapshot for a lingering room, because the board may hold work that is in no log. */
  noteUnlogged(): void {
    if (!this.lingers) return
    this.owesSnapshot = this.replica.isEmpty
    this.snapshotDue.ensure(SNAPSHOT_MILLISECONDS)
  }

  /** Offers the log this copy. Only one of the kind `whole` tells a later reader that it has the board. */
  offerSnapshot(): void {
    // A part of the board would take the place of the log's record that something is missing.
    if (this.replica.isEmpty || this.arrival.isPartial) return
    this.owesSnapshot = false
    this.relay.offerSnapshot(this.replica.sealAll(this.arrival.hasBoard ? 'whole' : 'change'))
  }

  stop(): void {
    this.snapshotDue.clear()
  }

  private countReaders(): void {
    this.logHasReaders = this.lingers || this.peers().some((peer) => peer.path === 'relay')
  }
}
