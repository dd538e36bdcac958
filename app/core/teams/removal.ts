import { LIMITS } from '../../../signaling/protocol/limits'
import { nextAccess } from '../access/new-revocation'
import { t } from '../language/translate'
import type { Member } from './roster'
import type { Team } from './team'
import { caughtUp } from './waiting'

/**
 * Gives a team a new link, sealed to each of the members who are kept, present or not. They count as confirmed from
 * then on. Every board is then due for a new link, which `renewBoards` sees to. Rejects with a message for the user.
 */
export async function resetTeam(
  team: Team,
  kept: readonly Member[],
  removed: readonly string[] = [],
): Promise<void> {
  const { membership, sharing, stored } = team.opened
  if (!team.access.owner || !team.isHere)
    throw new Error(t('Only an owner of this team can remove a member.'))
  if (sharing.status.get().connection.name !== 'joined')
    throw new Error(t('Links can be reset only while connected to the server, so that everyone is told.'))
  const staying = kept.filter(({ subject }) => !removed.includes(subject))
  if (staying.length >= LIMITS.members)
    throw new Error(t('A reset can keep at most {count} devices.', { count: LIMITS.members - 1 }))
  const next = nextAccess(team.access, team.random)
  stored.doc.transact(() => {
    team.keys.prepare(next)
    for (const member of staying) team.roster.confirm(member, next)
  })
  await membership.resetLinks({
    next,
    kept: new Map(staying.map(({ subject, role }) => [subject, role])),
    removed,
  })
  // Members who are away need a copy to be waiting in the new room.
  await caughtUp(team.opened, team.clock)
}
