import type { Allowance } from '../protocol/allowance'
import type { Clock, RandomBytes } from '../platform/clock'
import type { CloseReason, Refusal, RelayMode } from '../protocol/messages'
import type { Role } from '../protocol/proof'
import type { Admission } from './admission'

export interface GatewaySettings {
  readonly relay: RelayMode
  /** 0 for leases that never expire. */
  readonly leaseSeconds: number
  /** How long a shared board is held after its last visit. 0 holds none. */
  readonly lingerMinutes: number
  readonly maxLingerMb: number
  /** Asked again and again, since credentials in them expire. */
  iceServers(): string[]
  readonly maxRooms: number
  /** Present on a server with an access code. */
  readonly admission?: Admission
  /** How much of a room's log is kept for replay. */
  readonly logWindow: { readonly entries: number; readonly bytes: number }
}

export const DEFAULT_SETTINGS: GatewaySettings = {
  relay: 'auto',
  leaseSeconds: 300,
  lingerMinutes: 14 * 24 * 60,
  maxLingerMb: 512,
  iceServers: () => [],
  maxRooms: 5000,
  logWindow: { entries: 256, bytes: 2 ** 20 },
}

/** The server's end of a connection. */
export interface Socket {
  send(data: Uint8Array): void
  /** Bytes that the reader has yet to take. */
  backlog(): number
  /** Closes once all that was sent has gone. */
  close(): void
  destroy(): void
}

/** What is known of a connection before it has said anything. */
export interface Arrival {
  /** What it gives to hold counts against this. */
  readonly address?: string
  /** Shared by all at its address. */
  readonly guesses?: Allowance
  /** Also shared: the bytes of revocations that it may still have remembered. */
  readonly revocations?: Allowance
  /** This process's name, if a proxy may have others to choose from. */
  readonly process?: string
}

/** What a socket's messages are for. */
export interface Endpoint {
  /** Only a member of a room may send large messages. */
  readonly isMember: boolean
  receive(data: Uint8Array): void
  close(reason: 'invalid' | 'over-limit' | 'busy'): void
  socketClosed(): void
}

/** Who an event is about. It holds no token, key or content. */
export interface Standing {
  readonly board_id: string
  readonly channel_id: string | null
  readonly subject: string | null
  readonly scope: Role | null
  readonly lease_state: 'requested' | 'active' | 'draining' | 'closed'
  readonly last_sequence: number
  readonly close_reason: CloseReason | null
}

export type Happening =
  | {
      readonly event:
        'requested' | 'renewed' | 'draining' | 'closed' | 'gap' | 'snapshot_stored' | 'snapshot_over_budget'
    }
  | { readonly event: 'incompatible'; readonly client_version: number; readonly server_version: number }
  | { readonly event: 'joined'; readonly offline_ms: number | null }
  | {
      readonly event: 'replayed'
      readonly entries: number
      readonly bytes: number
      readonly from_snapshot: boolean
    }
  | {
      readonly event: 'accepted' | 'duplicate'
      readonly operation: number
      readonly epoch: string
      readonly sequence: number
    }
  | { readonly event: 'refused' | 'renewal_denied'; readonly reason: Refusal; readonly operation?: number }

export interface GatewayPorts {
  readonly clock: Clock
  readonly random: RandomBytes
  report(event: Standing & Happening): void
  /** Bytes of content were received for relaying. */
  relayed(bytes: number): void
  /** A held board was dropped to make space for another. */
  evicted?(room: string, bytes: number): void
  isShortOfMemory?(): boolean
}
