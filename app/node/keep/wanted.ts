import { accessFrom } from '../../core/access/keys'
import { readFragment } from '../../core/access/link'
import type { BoardRecord } from '../../core/storage/library/library'

const nextRoomOf = ({ successor }: BoardRecord): string | undefined =>
  successor && accessFrom(readFragment(successor)).room

/** The copy that a link's room has led to, through any resets. */
export function currentCopyOf(room: string, records: readonly BoardRecord[]): BoardRecord | undefined {
  const record = records.find(({ rooms }) => rooms.includes(room))
  const next = record && nextRoomOf(record)
  const others = records.filter((other) => other !== record)
  return (next && currentCopyOf(next, others)) || record
}

/** The boards and teams in these rooms, with those that they have led to and those that they list. */
export function wantedAmong(records: readonly BoardRecord[], named: readonly string[]): Set<BoardRecord> {
  const [wanted, rooms] = [new Set<BoardRecord>(), new Set<string | undefined>(named)]
  for (let count = -1; count < wanted.size;) {
    count = wanted.size
    for (const record of records) {
      if (wanted.has(record) || ![...record.rooms, ...(record.teams ?? [])].some((room) => rooms.has(room)))
        continue
      wanted.add(record)
      for (const room of [...record.rooms, nextRoomOf(record)]) rooms.add(room)
    }
  }
  return wanted
}
