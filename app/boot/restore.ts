import { randomBytes } from '@noble/hashes/utils.js'
import { addressFor } from '../core/access/address'
import { deviceFrom, DEVICE_SEED_BYTES, type Device } from '../core/access/device'
import { accessFrom, newBoardAccess, type Access } from '../core/access/keys'
import { readFragment } from '../core/access/link'
import { describeFailure } from '../core/storage/failure'
import { deviceSeed } from '../core/storage/library'
import { StoredBoard } from '../core/storage/stored-board'
import { keepBoardsSafe } from '../ui/home/safekeeping'
import type { Address } from './address'

export type Restored =
  | { readonly outcome: 'opened'; readonly stored: StoredBoard; readonly device: Device }
  | { readonly outcome: 'bad-link'; readonly message: string }

/** Opens the board that the address names, or a new one if it names none. Never rejects. */
export async function restoreBoard({ fragment, keep }: Address): Promise<Restored> {
  // Another board is another page: nothing of this one may be left in memory or on a connection.
  addEventListener('hashchange', () => location.reload())
  // With nowhere to keep an identity, each tab is a device of its own. The store wakes while the keys are made.
  const seeding = deviceSeed().catch(() => randomBytes(DEVICE_SEED_BYTES))
  let access: Access
  try {
    access = fragment ? accessFrom(readFragment(fragment)) : newBoardAccess(randomBytes)
  } catch (error) {
    return { outcome: 'bad-link', message: describeFailure(error) }
  }
  const [stored, seed] = await Promise.all([StoredBoard.open(access, !fragment), seeding])
  stored.access.subscribe((current) => keep(addressFor(current)))
  addEventListener('pagehide', () => stored.saveView())
  keepBoardsSafe(stored)
  return { outcome: 'opened', stored, device: deviceFrom(seed) }
}
