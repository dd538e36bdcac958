import type { Role } from '../../signaling/protocol/proof'
import type { Activity } from '../board/activity'
import type { ConnectionState } from './connection'
import type { Obstacle, Path } from './peer'
import type { Profile } from './presence-packet'
import type { Receipt } from './relay'

export type SyncState = 'DISCONNECTED' | 'CONNECTING' | 'HANDSHAKING' | 'SYNCED'

export interface PeerStatus {
  readonly channel: string
  /** Their device. Two tabs of one browser share it. */
  readonly subject: string
  readonly role: Role
  /** Missing until they have been heard from. */
  readonly profile?: Profile
  readonly path: Path
  readonly obstacle: Obstacle | null
}

export interface Status {
  readonly state: SyncState
  readonly connection: ConnectionState
  readonly peers: readonly PeerStatus[]
  /** How many other devices have stored the board exactly as it is here. */
  readonly copiesElsewhere: number
  /** This device has had the board, or has met someone who has. */
  readonly hasBoard: boolean
  /** Messages that could not be opened or read, and changed nothing. */
  readonly dropped: number
  readonly lastReceipt: Receipt | null
}

/** Another person, as the canvas shows them. */
export interface Companion extends Profile {
  readonly id: string
  readonly activity: Activity
}

export function syncStateOf({ name }: ConnectionState, isCaughtUp: boolean): SyncState {
  if (name === 'waiting' || name === 'stopped') return 'DISCONNECTED'
  if (name === 'opening') return 'CONNECTING'
  return name === 'joined' && isCaughtUp ? 'SYNCED' : 'HANDSHAKING'
}
