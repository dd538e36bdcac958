import { LIMITS } from '../../../../signaling/protocol/limits'
import type { Peer } from '../peers/peer'
import type { Relay } from './relay'
import type { Replica } from '../repair/replica'

/** Sends an editor's own changes: once to each linked peer, and to the relay log if anyone reads it. */
export class Publisher {
  /** Whether changes go to the relay log. While the server is away the last known answer stands. */
  private logHasReaders = false

  constructor(
    private readonly replica: Replica,
    private readonly relay: Relay,
    private readonly peers: () => readonly Peer[],
  ) {}

  publish(update: Uint8Array, isJoined: boolean): void {
    const peers = this.peers()
    if (isJoined) this.countReaders()
    if (peers.length === 0 && !this.logHasReaders) return
    const envelope = this.replica.seal({ kind: 'change', update })
    const fitsLog = envelope.length <= LIMITS.entryBytes
    for (const peer of peers)
      if (peer.path === 'direct' || !fitsLog) peer.send({ type: 'envelope', data: envelope })
    if (fitsLog && this.logHasReaders) this.relay.publish(envelope)
  }

  countReaders(): void {
    this.logHasReaders = this.peers().some((peer) => peer.path === 'relay')
  }
}
