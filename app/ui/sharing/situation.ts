import type { Role } from '../../../signaling/protocol/proof'
import { isLockedOut } from '../../core/sync/server/connection'
import type { Status } from '../../core/sync/status'

export type Situation =
  | 'out'
  | 'outdated'
  | 'version'
  | 'locked'
  | 'offline'
  | 'unreachable'
  | 'fetching'
  | 'partial'
  | 'nobody'
  | 'viewing'

/** The one thing most worth telling a person, if any. `before` keeps an outage on screen through each attempt. */
export function situationOf(
  { state, connection, peers, hasBoard, isPartial, download, isOutdated }: Status,
  role: Role,
  isOut: boolean,
  before: Situation | null,
): Situation | null {
  if (isOut) return 'out'
  if (isOutdated) return 'outdated'
  const trouble = 'trouble' in connection ? connection.trouble : null
  if (trouble === 'version') return 'version'
  const isTrying = !trouble && connection.name !== 'joined'
  // Someone who was sent a link needs no code, only a person who has the board.
  if (isLockedOut(connection)) return hasBoard ? 'locked' : 'nobody'
  if (isTrying && (before === 'locked' || before === 'nobody')) return before
  if (trouble || (before === 'offline' && connection.name !== 'joined')) return 'offline'
  if (download !== null) return 'fetching'
  if (state === 'SYNCED' && peers.some(({ path }) => path === 'unreachable')) return 'unreachable'
  if (state === 'SYNCED' && isPartial) return 'partial'
  if (hasBoard) return role === 'viewer' ? 'viewing' : null
  return state === 'SYNCED' ? 'nobody' : null
}
