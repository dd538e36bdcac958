import { accessFrom } from '../access/keys'
import { kindOfLink, readFragment } from '../access/link'
import { wasLeftOut } from '../storage/library/left-out'
import { isShared, withLibrary, type BoardRecord } from '../storage/library/library'
import type { Store } from '../storage/store'

/** The server never hears of any other board from a visit. */
export const isVisitable = (record: BoardRecord): boolean => isShared(record) && record.binnedAt === null

export const isTeam = ({ fragment }: BoardRecord): boolean => !!kindOfLink(fragment)

/** The boards to keep in step, the last changed first. Teams come before them, since they bring new links. */
export async function listVisitable(store: Store): Promise<BoardRecord[]> {
  const records = await withLibrary(store, (library) => library.values('boards'))
  const isListed = (room: string): boolean => records.some(({ rooms }) => rooms.includes(room))
  const hasArrived = (fragment: string): boolean => {
    const { room } = accessFrom(readFragment(fragment))
    return records.some(({ rooms, isAwaited }) => rooms.includes(room) && !isAwaited)
  }
  // Until a team's new list is here, its boards have links that a removed member knows.
  const resetTeams = new Set(
    records.flatMap((record) =>
      isTeam(record) && record.successor && !hasArrived(record.successor) ? record.rooms : [],
    ),
  )
  return records
    .filter((record) => isVisitable(record) && !record.teams?.some((room) => resetTeams.has(room)))
    .filter(({ rooms: [room = ''], successor }) =>
      // A visit to a copy that stayed behind in a reset gives the new room a record of its own.
      successor ? !isListed(accessFrom(readFragment(successor)).room) : !wasLeftOut(store.settings, room),
    )
    .sort((a, b) => Number(isTeam(b)) - Number(isTeam(a)) || Number(b.changedAt) - Number(a.changedAt))
}
