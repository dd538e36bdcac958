import { linkToPlace, type Place } from '../../core/access/place'
import { addressOf } from '../../core/storage/library/board-actions'
import type { BoardRecord } from '../../core/storage/library/library'

/** Working out an owner's edit link takes key derivations, so each is done once. */
const addresses = new Map<string, string>()

/** A link that opens a board, at a shape or comment if one is given. */
export function linkToBoard(record: BoardRecord, place?: Place): string {
  const address = addresses.get(record.fragment) ?? addressOf(record)
  addresses.set(record.fragment, address)
  return `./${place ? linkToPlace(address, place) : address}`
}
