import { kindOfLink } from '../access/link'
import { deleteBoard } from '../storage/library/board-actions'
import { wasLeftOut } from '../storage/library/left-out'
import type { BoardRecord } from '../storage/library/library'
import type { Store } from '../storage/store'
import { listBoard, moveOut } from './moves'
import { isInATeam } from './records'
import type { Team } from './team'

// A team of devices is given every board with its keys. A link, a backup or a team's owner could put one in the
// library, so the person's own consent is kept apart from all three.
const keyOf = (room: string): string => `meshboard.devices.${room}`

export const agreeToShareAll = ({ settings }: Store, room: string): void =>
  settings.setItem(keyOf(room), 'true')

export const sharesAllWith = ({ settings }: Store, { fragment, rooms }: BoardRecord): boolean =>
  kindOfLink(fragment) === 'devices' && rooms.some((room) => settings.getItem(keyOf(room)) === 'true')

export function withdrawConsent({ settings }: Store, { rooms }: BoardRecord): void {
  for (const room of rooms) settings.removeItem(keyOf(room))
}

/** The name that this person gave on another of their devices, if this one still has a made-up name. */
export function nameToTakeOver(team: Team, isMadeUp: (name: string) => boolean): string | undefined {
  const { store, profile } = team.options
  if (!sharesAllWith(store, team.record) || !isMadeUp(profile.get().name)) return undefined
  return team.roster.members().find((member) => !isMadeUp(member.profile.name))?.profile.name
}

/** Lists this device's boards and teams for its owner's other devices, and takes off those that were binned or left. */
export async function offerOwnBoards(team: Team, records: readonly BoardRecord[]): Promise<boolean> {
  const { store } = team.options
  const [find, ours] = [team.list.finder(), new Set(team.boardsAmong(records))]
  let hasChanged = false
  for (const record of records) {
    const { fragment, changedAt, binnedAt, successor, rooms, role } = record
    if (kindOfLink(fragment) === 'devices' || changedAt === null || successor) continue
    const listed = find(record)
    if (binnedAt !== null) {
      if (!ours.has(record)) continue
      await moveOut(team, record)
      if (kindOfLink(fragment)) await deleteBoard(store, record)
    } else {
      const isStronger =
        listed && (role === 'owner' ? !listed.link.owner : role === 'editor' && !listed.link.edit)
      // A team's boards come to each device through that team.
      const isNew = !listed && !ours.has(record) && !isInATeam(record, records)
      if (!(isNew || isStronger) || wasLeftOut(store.settings, rooms[0] ?? '')) continue
      await team.inTurn(() => listBoard(team, record, { id: listed?.id }))
    }
    hasChanged = true
  }
  return hasChanged
}
