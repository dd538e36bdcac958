import { base64urlnopad } from '@scure/base'
import { Revocation } from '../../../signaling/protocol/proof'
import { unpack } from '../../../signaling/protocol/wire'
import { predecessorsOf } from '../access/succession-notes'
import { withBoardDatabase } from '../storage/board-database'
import type { BoardRecord } from '../storage/library/library'
import { readDocument } from '../storage/log/update-log'
import type { Listed } from './board-list'
import { listBoard } from './moves'
import type { Team } from './team'

const DAY = 24 * 3600_000

/** Only the revocation of the owner who made it names the next room. */
const wasResetHere = ({ reset, rooms }: BoardRecord): boolean =>
  !!reset && unpack(Revocation, base64urlnopad.decode(reset))?.next?.room === rooms[0]

/** The date puts a newcomer's list in order, and is right to within a day. */
function reportLabel(
  { list, date }: Team,
  { id }: Listed,
  { title, changedAt, isAwaited }: BoardRecord,
): void {
  const label = list.labels.get(id)
  if (isAwaited || changedAt === null) return
  if (label?.title === title && changedAt < label.changedAt + DAY) return
  // A copy that changed before the label was written has the older title, unless the writer's clock was wrong.
  if (!label || changedAt > label.changedAt || label.changedAt > date() + DAY)
    list.labels.set(id, { title, changedAt: Math.floor(changedAt) })
}

/**
 * Lists the new link of a board that was reset by itself. In a team of people only whoever reset it does so: a member
 * who was handed the link may not know yet that the team has been reset too, and would show it to the removed person.
 */
async function reportLink(team: Team, { id, link }: Listed, record: BoardRecord): Promise<void> {
  const [room = ''] = record.rooms
  if (link.room === room || link.under !== team.keys.tag) return
  if (team.kind === 'team' && !wasResetHere(record)) return
  const doc = await withBoardDatabase(team.options.store, record.id, readDocument)
  // The notes of succession lead other members' copies to the new link, so it waits for them.
  if (predecessorsOf(doc, room).some((old) => old.room === link.room)) await listBoard(team, record, { id })
}

/** Tells a team's list what has become of its boards on this device. */
export async function reportBoards(team: Team, records: readonly BoardRecord[]): Promise<void> {
  const find = team.list.finder()
  const boards = team.boardsAmong(records).flatMap((record) => {
    const listed = find(record)
    return listed ? [[listed, record] as const] : []
  })
  team.opened.stored.doc.transact(() =>
    boards.forEach(([listed, record]) => reportLabel(team, listed, record)),
  )
  for (const [listed, record] of boards) await reportLink(team, listed, record)
}
