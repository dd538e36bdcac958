import { bytesToHex } from '@noble/hashes/utils.js'
import type { BoardTransaction } from '../board-database'
import { withChecksum } from './checksum'

/**
 * A device's own record of what was done on it. After a reset of links nothing else is carried over from an old
 * room: whatever a document says of who wrote or deleted something, an editor could have made up.
 *
 * - `recent` and `settled` hold this device's updates, as they were made. Recent ones are merged from time to time.
 * - `inherited` holds state vectors of what was stored before the record began, whose authors are unknown.
 */
export const OWN_GROUPS = {
  recent: 'own recent',
  settled: 'own settled',
  inherited: 'own inherited',
} as const

const MAX_RECENT_BYTES = 16 * 1024
const NAME_BYTES = 8

function put(transaction: BoardTransaction, group: string, row: Uint8Array): Promise<unknown> {
  return transaction.put('envelopes', [group, bytesToHex(row.subarray(-NAME_BYTES))], row)
}

/** `row` is the update with its checksum. */
export const recordOwnUpdate = (
  transaction: BoardTransaction,
  row: Uint8Array,
  isSettled = row.length > MAX_RECENT_BYTES,
): Promise<unknown> => put(transaction, OWN_GROUPS[isSettled ? 'settled' : 'recent'], row)

export const recordInherited = (transaction: BoardTransaction, stateVector: Uint8Array): Promise<unknown> =>
  put(transaction, OWN_GROUPS.inherited, withChecksum(stateVector))
