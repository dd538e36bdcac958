import type { Role } from '../../../signaling/protocol/proof'
import type { Activity } from '../board/activity'
import type { ConnectionState } from './server/connection'
import type { Obstacle, Path, Peer } from './peers/peer'
import type { Presence } from './presence/presence'
import type { Profile } from './presence/profile'
import type { Receipt } from './server/relay'

export type SyncState = 'DISCONNECTED' | 'CONNECTING' | 'HANDSHAKING' | 'SYNCED'

export interface PeerStatus {
  readonly channel: string
  /** Their device. Two tabs of one browser share it. */
  readonly subject: string
  readonly role: Role
  /** They have confirmed their device and role, which until then are only the server's word. */
  readonly isVerified: boolean
  /** Missing until they have been heard from. */
  readonly profile?: Profile
  readonly path: Path
  readonly obstacle: Obstacle | null
}

/** Whether the server holds the board, so that its link opens while everyone is away. */
export type Hold =
  /** It was never shared; there is no connection to tell; an owner has switched it off; the server holds no boards. */
  | { readonly name: 'private' | 'unknown' | 'off' | 'unavailable' }
  /** It is larger than all the server's space, or than its share; or nobody with all of it has given it. */
  | { readonly name: 'too-large' | 'full' | 'incomplete' }
  | { readonly name: 'sending'; readonly pictures: number }
  /** With all that this device has, and for this long after the last visit. */
  | { readonly name: 'held'; readonly milliseconds: number; readonly missingPictures: number }

export interface Status {
  readonly state: SyncState
  readonly connection: ConnectionState
  readonly peers: readonly PeerStatus[]
  /** Browsers that have come in the background. They give and take changes, and are shown as nobody. */
  readonly visitors: readonly PeerStatus[]
  /** How many other devices have stored the board exactly as it is here. */
  readonly copiesElsewhere: number
  /** This device made the board, or has been given it whole. What a newcomer draws while waiting does not count. */
  readonly hasBoard: boolean
  /** The server gave only a part of the board or of its latest changes, and nobody with the rest has been met. */
  readonly isPartial: boolean
  readonly hold: Hold
  /** How many missing pictures are being fetched from the server. */
  readonly picturesComing: number
  /** Since it connected, this device has met another, or read a held copy that is known to have the others' changes. */
  readonly isInStep: boolean
  /** How many percent of the board, or of what was missed, have arrived. Null unless a large transfer is running. */
  readonly download: number | null
  /** An editor writes a later format than this app reads. The session sends no more changes until a reload. */
  readonly isOutdated: boolean
  /** Messages that could not be opened or read, and changed nothing. */
  readonly dropped: number
  readonly lastReceipt: Receipt | null
}

/** Another person, as the canvas shows them. */
export interface Companion extends Profile {
  readonly id: string
  readonly subject: string
  readonly role: Role
  readonly activity: Activity
  /** Unchecked. A new object each time that they are heard. */
  readonly roomState: unknown
}

export function syncStateOf({ name }: ConnectionState, isCaughtUp: boolean): SyncState {
  if (name === 'waiting' || name === 'stopped') return 'DISCONNECTED'
  if (name === 'opening') return 'CONNECTING'
  return name === 'joined' && isCaughtUp ? 'SYNCED' : 'HANDSHAKING'
}

/** Nothing more will pass between this device and the server until someone changes the board. */
export const isAtRest = ({ state, hold, picturesComing, isOutdated }: Status): boolean =>
  state === 'SYNCED' &&
  (isOutdated || (hold.name !== 'unknown' && hold.name !== 'sending' && picturesComing === 0))

export function statusOfPeer(peer: Peer, presence: Presence): PeerStatus {
  const { channel, subject, role } = peer.member
  return {
    channel,
    subject,
    role,
    isVerified: peer.isVerified,
    profile: presence.of(peer).profile,
    path: peer.path,
    obstacle: peer.obstacle,
  }
}

/** How far the furthest large answer is. A viewer's counts only towards the board itself, or it could fake one. */
export function downloadAmong(peers: readonly Peer[], hasBoard: boolean): number | null {
  const givers = peers.filter(
    (peer) => peer.owesAnswer && peer.isReachable && (!hasBoard || peer.member.role !== 'viewer'),
  )
  const shares = givers.flatMap(({ arrivedShare }) => arrivedShare ?? [])
  return shares.length > 0 ? Math.floor(Math.max(...shares) * 100) : null
}

/** How many devices other than this one have saved the board with this digest. */
export function copiesAmong(
  peers: readonly Peer[],
  presence: Presence,
  ownSubject: string,
  digest: () => string,
): number {
  const holders = peers.filter((peer) => {
    const { holding } = presence.of(peer)
    return holding?.isSaved && peer.member.subject !== ownSubject && holding.digest === digest()
  })
  return new Set(holders.map((peer) => peer.member.subject)).size
}
