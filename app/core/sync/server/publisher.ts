import { Alarm, type Clock } from '../../../../signaling/platform/clock'
import { LIMITS } from '../../../../signaling/protocol/limits'
import type { Peer } from '../peers/peer'
import type { Relay } from './relay'
import type { Replica } from '../repair/replica'

const SNAPSHOT_MILLISECONDS = 250

/** Sends an editor's own changes: once to each linked peer, and to the relay log if anyone reads it. */
export class Publisher {
  /** The log is written while it has a reader, and for the last known one while the server is away. */
  private logHasReaders = false
  private lingers = false
  private readonly snapshotDue: Alarm

  constructor(
    private readonly replica: Replica,
    private readonly relay: Relay,
    private readonly peers: () => readonly Peer[],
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
  }

  /** The board may hold something that is in no log, such as work done offline. A lingering room should have it. */
  noteUnlogged(): void {
    if (this.lingers) this.snapshotDue.ensure(SNAPSHOT_MILLISECONDS)
  }

  offerSnapshot(): void {
    if (!this.replica.isEmpty) this.relay.offerSnapshot(this.replica.sealWhole())
  }

  stop(): void {
    this.snapshotDue.clear()
  }

  private countReaders(): void {
    this.logHasReaders = this.lingers || this.peers().some((peer) => peer.path === 'relay')
  }
}
