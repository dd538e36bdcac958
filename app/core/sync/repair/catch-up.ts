import { Alarm, type Clock } from '../../../../signaling/platform/clock'
import type { Peer } from '../peers/peer'
import type { Repair } from './repair'

/** How long catching up waits for a member who has said nothing. */
const GREETING_MILLISECONDS = 6000

/** Knows when a member who has joined has all that those who were there had. */
export class CatchUp {
  /** Null once nobody is awaited. */
  private awaited: Set<Peer> | null = new Set()
  private readonly patience: Alarm

  constructor(
    private readonly repair: Repair,
    clock: Clock,
    onChange: () => void,
  ) {
    this.patience = new Alarm(clock, () => {
      for (const peer of this.awaited ?? [])
        if (!peer.hasSpoken || !repair.hasHeardFrom(peer)) this.forget(peer)
      onChange()
    })
  }

  get isDone(): boolean {
    return this.awaited === null
  }

  begin(peers: readonly Peer[]): void {
    this.awaited = new Set(peers)
    // What was heard before this connection may be stale.
    for (const peer of peers) this.repair.forget(peer)
    this.patience.set(GREETING_MILLISECONDS)
  }

  /** Whether it has finished just now. `isEnough` names a peer whose copy makes waiting for the rest needless. */
  finish(isEnough: (peer: Peer) => boolean): boolean {
    const peers = [...(this.awaited ?? [])].filter(({ path }) => path !== 'unreachable')
    // Digests can agree before any link is up, but until someone has been met an edit would go nowhere.
    const hasMetSomeone = peers.length === 0 || peers.some((peer) => peer.hasSpoken)
    const settled = peers.filter((peer) => this.repair.isSettledWith(peer))
    if (this.isDone || !hasMetSomeone || (settled.length < peers.length && !settled.some(isEnough)))
      return false
    this.awaited = null
    return true
  }

  forget(peer: Peer): void {
    this.awaited?.delete(peer)
  }

  stop(): void {
    this.awaited = new Set()
    this.patience.clear()
  }
}
