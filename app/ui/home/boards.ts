import { atom } from 'nanostores'
import { browserStore } from '../../browser/storage/store'
import { accessFrom } from '../../core/access/keys'
import { readFragment } from '../../core/access/link'
import { describeFailure } from '../../core/storage/failure'
import { listBoards, type BoardRecord } from '../../core/storage/library/library'
import { showFailure } from '../saving/failure'

/** Every board of this browser, those in the bin too, the last changed first. */
export const boards = atom<readonly BoardRecord[]>([])
/** Why they cannot be listed, if they cannot. */
export const listingFailure = atom('')

let listing = Promise.resolve()
let waiting: Promise<void> | null = null

/** A copy from before a reset only leads on to the new link, so it needs no card once that has one. */
function withoutSuperseded(records: readonly BoardRecord[]): BoardRecord[] {
  const rooms = new Set(records.flatMap((record) => (record.successor ? [] : record.rooms)))
  return records.filter(({ successor }) => !successor || !rooms.has(accessFrom(readFragment(successor)).room))
}

async function list(): Promise<void> {
  waiting = null
  try {
    const records = withoutSuperseded(await listBoards(browserStore))
    // A card whose record is the same object is not drawn again.
    const before = new Map(boards.get().map((record) => [JSON.stringify(record), record]))
    boards.set(records.map((record) => before.get(JSON.stringify(record)) ?? record))
    listingFailure.set('')
  } catch (error) {
    listingFailure.set(describeFailure(error))
  }
}

/** Lists the boards afresh. Calls that come during a listing share the next one. */
export const refreshBoards = (): Promise<void> => (waiting ??= listing = listing.then(list))

/** Runs a change to the stored boards, shows its failure if any, and lists them afresh. */
export async function changeBoards(work: () => Promise<unknown>): Promise<void> {
  await work().catch(showFailure)
  await refreshBoards()
}
