import { Alarm, type Clock } from '../../../../signaling/platform/clock'
import { HALL_MEMBERS } from '../../../../signaling/protocol/hall'
import type { Member } from '../../../../signaling/protocol/messages'
import type { Turn } from './direct-link'
import { nameOf } from '../identity'
import type { Peer, Terms } from './peer'

/** How long a linked member may stay unlisted. After a server restart, members return over the longest backoff. */
const RETURN_MILLISECONDS = 45_000

/** The other members of the room: those whom the server lists, and those still linked while it is away. */
export class Roster {
  private readonly byChannel = new Map<string, Peer>()
  private list: readonly Peer[] | null = null
  /** How many others a welcome lists, while they are being added. */
  private arriving = 0
  private terms: Terms | null = null
  private readonly rollCall: Alarm

  constructor(
    clock: Clock,
    private readonly create: (member: Member, terms: Terms) => Peer,
    private readonly onRemoved: (peer: Peer) => void,
  ) {
    this.rollCall = new Alarm(clock, () => this.removeWhere((peer) => !peer.isKnownToServer))
  }

  /** So many are here that nobody is sent all that everyone does. That takes a server which relays. */
  get isHall(): boolean {
    return Math.max(this.byChannel.size, this.arriving) >= HALL_MEMBERS && this.terms?.relay !== 'never'
  }

  all(): readonly Peer[] {
    return (this.list ??= [...this.byChannel.values()])
  }

  get(channel: string): Peer | undefined {
    return this.byChannel.get(channel)
  }

  welcomed(terms: Terms, members: readonly Member[]): void {
    this.terms = terms
    const linkable = members.filter(({ channel, mesh }) => mesh === 'yes' && channel !== terms.self.channel)
    const first = linkable.find(({ role }) => role !== 'viewer') ?? linkable[0]
    this.arriving = members.length - 1
    for (const member of members) this.joined(member, member === first ? 'offer now' : 'offer later')
    this.arriving = 0
    // A linked member whom the server does not list has lost its lease, unless it is on its way back.
    this.rollCall.set(RETURN_MILLISECONDS)
  }

  /** Takes new ICE servers, which the server sends before their TURN credentials run out. */
  renewIceServers(iceServers: readonly string[]): void {
    if (!this.terms) return
    this.terms = { ...this.terms, iceServers }
    for (const peer of this.all()) peer.terms = this.terms
  }

  joined(member: Member, turn: Turn = 'answer'): void {
    if (!this.terms || member.channel === this.terms.self.channel) return
    const known = this.get(member.channel)
    if (known && nameOf(known.member) !== nameOf(member)) this.left(member.channel)
    const peer = this.get(member.channel) ?? this.create(member, this.terms)
    this.byChannel.set(member.channel, peer)
    this.list = null
    peer.list(member, this.terms, turn)
  }

  left(channel: string): void {
    this.removeWhere((peer) => peer.member.channel === channel)
  }

  /** Keeps only the peers with a direct link, which carries on without the server. */
  serverLost(): void {
    this.rollCall.clear()
    for (const peer of this.all()) peer.unlist()
    this.prune()
  }

  /** Lets go of those whom neither the server nor a link leads to. */
  prune(): void {
    this.removeWhere((peer) => !peer.isKnownToServer && peer.path !== 'direct' && !peer.mayRecover)
  }

  clear(): void {
    this.rollCall.clear()
    this.removeWhere(() => true)
  }

  private removeWhere(isGone: (peer: Peer) => boolean): void {
    for (const peer of this.all().filter(isGone)) {
      this.byChannel.delete(peer.member.channel)
      this.list = null
      peer.close()
      this.onRemoved(peer)
    }
  }
}
