import type { Giver } from '../holding/held-board'
import type { HeldBoards } from '../holding/held-boards'
import type { ServerMessage } from '../protocol/messages'
import type { Claims } from './lease'
import type { Happening } from './ports'
import type { Room } from './room'

/** A member with a current lease, and what its requests can reach. */
export interface Requester {
  readonly claims: Claims
  readonly room: Room
  readonly held: HeldBoards | undefined
  readonly giver: Giver
  /** The room's public view key, from which its edit key can be recognised. */
  readonly viewKey: Uint8Array
  send(message: ServerMessage): void
  report(happening: Happening): void
}
