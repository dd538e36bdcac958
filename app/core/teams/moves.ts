import * as Y from 'yjs'
import { addressFor } from '../access/address'
import { accessFrom, newBoardAccess, type Access } from '../access/keys'
import { readFragment } from '../access/link'
import { markFormat } from '../board/document/format'
import { t } from '../language/translate'
import { withBoardDatabase } from '../storage/board-database'
import { isShared, newRecord, reviseBoard, type BoardRecord } from '../storage/library/library'
import { readDocument, UpdateLog } from '../storage/log/update-log'
import { openByFragment, type Team } from './team'
import { saved } from './waiting'

export const accessOf = ({ fragment }: BoardRecord): Access => accessFrom(readFragment(fragment))

/** Marks a closed board as shared, so that background visits hand it to the server and to the team. */
async function markShared({ options }: Team, record: BoardRecord): Promise<void> {
  if (isShared(record)) return
  const opened = await openByFragment(record.fragment, { ...options, isVisiting: true })
  opened.sharing.markShared()
  await opened.close()
  options.store.announce(record.rooms)
}

/** Writes a stored board into the list, under `id` if it is there already. `access` may be above the record's. */
export async function listBoard(
  team: Team,
  record: BoardRecord,
  { id = record.rooms[0] ?? '', access = accessOf(record) }: { id?: string; access?: Access } = {},
): Promise<void> {
  const { list, options, opened } = team
  await markShared(team, record)
  const doc = access.own.lineage ? await withBoardDatabase(options.store, record.id, readDocument) : undefined
  opened.stored.doc.transact(() => {
    list.put(id, access, doc)
    if (!list.labels.get(id))
      list.labels.set(id, { title: record.title, changedAt: Math.floor(record.changedAt ?? 0) })
  })
  // Other tabs must find the entry before they find the mark.
  await saved(opened, team.clock)
  await reviseBoard(options.store, record, (stored) => team.marked(stored, true), true)
}

/** Makes a board in a team, and gives the address that opens it. It is the team's: an editor keeps no owner key. */
export function makeBoardIn(team: Team, folder?: string): Promise<string> {
  return team.inTurn(async () => {
    const { store } = team.options
    const access = newBoardAccess(team.random)
    // This throws for someone who cannot add boards, before anything is stored.
    team.keys.seal(access)
    const own = accessFrom(access[team.access.role] ?? access.viewer)
    const record = { ...newRecord(own), isMadeHere: true, changedAt: team.date() }
    // A document with nothing in it could not be told from one that has yet to arrive.
    const doc = new Y.Doc()
    markFormat(doc)
    await withBoardDatabase(store, record.id, (database) => new UpdateLog(database, doc).compact())
    await listBoard(team, await reviseBoard(store, record, () => record), { access })
    team.list.file(access.room, folder)
    return addressFor(own)
  })
}

/** Puts a board in a team, or in another of its folders. Rejects with a message for the user. */
export function moveIn(team: Team, record: BoardRecord, folder?: string): Promise<void> {
  return team.inTurn(async () => {
    team.opened.board.requireEditable()
    const listed = team.list.finder()(record)
    if (!listed) {
      if (record.role !== 'owner')
        throw new Error(t('Only an owner of a board can move it into a team. You can move in a duplicate.'))
      await listBoard(team, record)
    }
    team.list.file(listed?.id ?? record.rooms[0] ?? '', folder)
  })
}

/** Takes a board off a team's list, and leaves it among this device's own. Its links go on working. */
export function moveOut(team: Team, record: BoardRecord): Promise<void> {
  return team.inTurn(async () => {
    team.list.remove(record)
    await reviseBoard(team.options.store, record, (stored) => team.marked(stored, false), true)
  })
}
