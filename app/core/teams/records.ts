import { kindOfLink } from '../access/link'
import { withLibrary, type BoardRecord } from '../storage/library/library'
import type { Store } from '../storage/store'

/** Every board and team, even those that have never held anything. */
export const allRecords = (store: Store): Promise<BoardRecord[]> =>
  withLibrary(store, (library) => library.values('boards'))

/** Whether a team of people lists a record. One's own devices do not count. */
export function isInATeam({ teams = [] }: BoardRecord, records: readonly BoardRecord[]): boolean {
  const isThatTeam = ({ fragment, rooms }: BoardRecord): boolean =>
    kindOfLink(fragment) === 'team' && teams.some((room) => rooms.includes(room))
  return teams.length > 0 && records.some(isThatTeam)
}
