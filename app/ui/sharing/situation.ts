import type { Role } from '../../../signaling/protocol/proof'
import type { Status } from '../../sync/status'

export type Situation = 'out' | 'version' | 'offline' | 'unreachable' | 'nobody' | 'viewing'

/** The one thing most worth telling a person, if any. `before` keeps an outage on screen through each attempt. */
export function situationOf(
  { state, connection, peers, hasBoard }: Status,
  role: Role,
  isOut: boolean,
  before: Situation | null,
): Situation | null {
  if (isOut) return 'out'
  const trouble = 'trouble' in connection ? connection.trouble : null
  if (trouble === 'version') return 'version'
  if (trouble || (before === 'offline' && connection.name !== 'joined')) return 'offline'
  if (state === 'SYNCED' && peers.some(({ path }) => path === 'unreachable')) return 'unreachable'
  if (hasBoard) return role === 'viewer' ? 'viewing' : null
  return state === 'SYNCED' ? 'nobody' : null
}
