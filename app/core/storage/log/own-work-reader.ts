import * as Y from 'yjs'
import { graft } from '../../yjs/graft'
import { withoutDeletedValues } from '../../yjs/deleted-values'
import type { BoardDatabase } from '../board-database'
import { intactPart, withChecksum } from './checksum'
import { OWN_GROUPS, recordInherited, recordOwnUpdate } from './own-work'

/** Merging takes the square of the number of updates. */
const MAX_MERGED = 300

export interface OwnWork {
  readonly updates: Uint8Array[]
  /** Empty if no record has begun, and so all of the board is inherited. */
  readonly inherited: Uint8Array[]
}

const intact = (rows: readonly unknown[]): Uint8Array[] => rows.flatMap((row) => intactPart(row) ?? [])

export async function readOwnWork(database: BoardDatabase): Promise<OwnWork> {
  const read = async (group: string): Promise<Uint8Array[]> =>
    intact(await database.values('envelopes', group))
  // In this order, an update that another tab settles meanwhile is read twice, and not missed.
  const updates = [...(await read(OWN_GROUPS.recent)), ...(await read(OWN_GROUPS.settled))]
  return { updates, inherited: await read(OWN_GROUPS.inherited) }
}

export async function writeOwnWork(database: BoardDatabase, { updates, inherited }: OwnWork): Promise<void> {
  await database.write(['envelopes'], (rows) =>
    Promise.all([
      ...updates.map((update) => recordOwnUpdate(rows, withChecksum(update))),
      ...inherited.map((stateVector) => recordInherited(rows, stateVector)),
    ]),
  )
}

/** Merges recent updates into one row, without the values that they themselves replaced. */
export function settleOwnWork(database: BoardDatabase): Promise<void> {
  return database.write(['envelopes'], async (rows) => {
    const keys = await rows.keys('envelopes', OWN_GROUPS.recent)
    const updates = intact(await rows.values('envelopes', OWN_GROUPS.recent))
    await Promise.all(keys.map((key) => rows.delete('envelopes', key)))
    while (updates.length > 0) {
      const merged = withoutDeletedValues(Y.mergeUpdates(updates.splice(0, MAX_MERGED)))
      await recordOwnUpdate(rows, withChecksum(merged), true)
    }
  })
}

/** The update that brings a device's own work from an old room's document into a later room's. */
export function carriedOver({ updates, inherited }: OwnWork, old: Y.Doc, heir: Y.Doc): Uint8Array {
  const below = new Map<number, number>()
  for (const stateVector of inherited.length > 0 ? inherited : [Y.encodeStateVector(old)])
    for (const [client, clock] of Y.decodeStateVector(stateVector))
      below.set(client, Math.max(clock, below.get(client) ?? 0))
  return graft({ source: old, updates, below }, heir)
}
