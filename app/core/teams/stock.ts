import { equalBytes } from '@noble/curves/utils.js'
import * as Y from 'yjs'
import type { Access } from '../access/keys'
import { fragmentOf } from '../access/link'
import { stateOf } from '../access/revocation'
import { withBoardDatabase } from '../storage/board-database'
import {
  findBoard,
  newRecord,
  reviseBoard,
  withKeys,
  withLibrary,
  type BoardRecord,
} from '../storage/library/library'
import { readDocument } from '../storage/log/update-log'
import type { Store } from '../storage/store'
import { isEmptyDoc } from '../yjs/is-empty'
import { earlierRoomsOf, hasOwnersConsent, type Listed } from './board-list'
import { allRecords, isInATeam } from './records'
import { isAbove } from './roster'
import { tagOf } from './team-keys'
import type { Team } from './team'

/** Opening links takes time, so the first boards are shown before the last are opened, and the page stays awake. */
const BATCH_SIZE = 16

/**
 * The link that an entry gives this device, if the entry counts. In a team of people only a board's owner can list
 * it. Otherwise an editor could list a board that they may only view, and have its owner hand them the next link.
 */
function linkIn(team: Team, listed: Listed, tags: ReadonlySet<string>): Access | undefined {
  if (!tags.has(listed.link.under) || (team.kind === 'team' && !hasOwnersConsent(listed))) return undefined
  const access = team.keys.open(listed.link)
  const kind = access?.own.kind
  return !kind || (kind === 'team' && team.kind === 'devices') ? access : undefined
}

/** Takes a copy from before a reset to the new room if it holds what the owner had. Any other stays behind. */
async function follow(store: Store, old: BoardRecord, access: Access, state?: Uint8Array): Promise<void> {
  const doc = await withBoardDatabase(store, old.id, readDocument)
  const isAsAt = isEmptyDoc(doc) || (!!state && equalBytes(state, stateOf(doc)))
  const canMove = isAsAt && !(await findBoard(store, access.room))
  const revise = (record: BoardRecord): BoardRecord => {
    if (record.rooms[0] !== old.rooms[0] || record.successor) return record
    return canMove ? withKeys(record, access) : { ...record, successor: fragmentOf(access.own) }
  }
  await reviseBoard(store, old, revise, true)
  store.announce(old.rooms)
}

/** Adds boards to the library, or marks and strengthens those that it has. Background visits fetch them. True if any changed. */
async function take(team: Team, found: readonly (readonly [Listed, Access])[]): Promise<boolean> {
  const { store } = team.options
  const changed: string[] = []
  const count = await withLibrary(store, (library) =>
    library.write(['boards'], async (rows) => {
      const stored = await Promise.all(found.map(([, { room }]) => rows.find('boards', room)))
      const records = found.flatMap(([{ id }, access], index) => {
        const known = stored[index]
        if (known && known.rooms[0] !== access.room) return []
        const { title = '', changedAt = Infinity } = team.list.labels.get(id) ?? {}
        const record = known ? withKeys(known, access) : { ...newRecord(access), isAwaited: true }
        if (known && record !== known) changed.push(access.room)
        const isNewHere = team.boardsAmong([record]).length === 0
        if (!isNewHere && record === known) return []
        return {
          ...team.marked(record, true),
          title: record.title || (record.isAwaited ? title : ''),
          changedAt: record.changedAt ?? Math.min(changedAt, team.date()),
          binnedAt: isNewHere ? null : record.binnedAt,
        }
      })
      await Promise.all(records.map((record) => rows.put('boards', record.id, record)))
      return records.length
    }),
  )
  if (changed.length > 0) store.announce(changed)
  return count > 0
}

/** Notes that a board has left a team. A copy that was here only for the team goes to the bin. */
export async function release(
  team: Team,
  record: BoardRecord,
  records: readonly BoardRecord[],
): Promise<void> {
  const revise = (stored: BoardRecord): BoardRecord => {
    const freed = team.marked(stored, false)
    const isOwn = team.kind === 'team' && (stored.role === 'owner' || stored.isMadeHere)
    return isOwn || isInATeam(freed, records) ? freed : { ...freed, binnedAt: stored.binnedAt ?? team.date() }
  }
  await reviseBoard(team.options.store, record, revise, true)
}

/** Whether another tab has stored more of the list than this one has read. A board that it added would look gone. */
async function isBehindStore({ opened: { stored } }: Team): Promise<boolean> {
  const saved = await readDocument(await stored.database())
  return !Y.snapshotContainsUpdate(Y.snapshot(stored.doc), Y.encodeStateAsUpdate(saved))
}

/** Brings this device's library into line with a team's list. `onChange` hears of each step that changed it. */
export async function stockLibrary(team: Team, onChange: () => void): Promise<void> {
  const { store } = team.options
  const records = await allRecords(store)
  const byRoom = new Map(records.flatMap((record) => record.rooms.map((room) => [room, record] as const)))
  const ours = new Set(team.boardsAmong(records))
  const tags = new Set([...team.rooms].map(tagOf))
  const dateOf = ({ id }: Listed): number => team.list.labels.get(id)?.changedAt ?? 0
  const due = team.list.all().filter(({ link }) => {
    const record = byRoom.get(link.room)
    if (!record) return true
    const offered = link.owner ? 'owner' : link.edit ? 'editor' : 'viewer'
    const canRise = isAbove(offered, record.role) && isAbove(team.access.role, record.role)
    return record.rooms[0] === link.room && !record.successor && (!ours.has(record) || canRise)
  })
  due.sort((a, b) => dateOf(b) - dateOf(a))
  const followed = new Set<BoardRecord>()
  for (let start = 0; start < due.length; start += BATCH_SIZE) {
    const found = due.slice(start, start + BATCH_SIZE).flatMap((listed) => {
      const access = linkIn(team, listed, tags)
      return access ? [[listed, access] as const] : []
    })
    for (const [listed, access] of found) {
      const old = earlierRoomsOf(listed).flatMap(
        (room) => (byRoom.get(room)?.rooms[0] === room && byRoom.get(room)) || [],
      )
      for (const record of old) followed.add(record)
      const latest = old.find(({ successor }) => !successor)
      if (!latest) continue
      await follow(store, latest, access, listed.state)
      onChange()
    }
    if (await take(team, found)) onChange()
  }
  const find = team.list.finder()
  const gone = [...ours].filter((record) => !find(record) && !followed.has(record))
  if (gone.length === 0) return
  if (await isBehindStore(team)) return store.announce([team.access.room])
  for (const record of gone) await release(team, record, records)
  onChange()
}
