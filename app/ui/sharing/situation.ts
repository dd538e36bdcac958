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
  | 'alone'
  | 'viewing'

/** Connected, with nobody and nothing there to tell whether others have changed the board. */
export const isAlone = ({ state, hasBoard, isPartial, isInStep, peers }: Status): boolean =>
  state === 'SYNCED' && hasBoard && !isPartial && !isInStep && peers.length === 0

/** The one thing most worth telling a person, if any. `before` keeps an outage on screen through each attempt. */
export function situationOf(
  status: Status,
  role: Role,
  isOut: boolean,
  before: Situation | null,
): Situation | null {
  const { state, connection, peers, hasBoard, isPartial, download, isOutdated } = status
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
  if (isAlone(status)) return 'alone'
  if (hasBoard) return role === 'viewer' ? 'viewing' : null
  return state === 'SYNCED' ? 'nobody' : null
}
