import { randomBytes } from '@noble/hashes/utils.js'
import { hex } from '@scure/base'
import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import * as v from 'valibot'
import { ROLES } from '../../../signaling/protocol/proof'
import { DEVICE_SEED_BYTES } from '../../core/access/device'
import type { BoardRecord } from '../../core/storage/library/library'

export const STATE_FILE = 'keeper.json'

const Keys = v.object({
  id: v.string(),
  rooms: v.array(v.string()),
  fragment: v.string(),
  role: v.picklist(ROLES),
  reset: v.optional(v.string()),
  successor: v.optional(v.string()),
  teams: v.optional(v.array(v.string())),
})

/** What a backup leaves out: who this device is, which resets it has followed, and which teams list each board. */
const State = v.object({
  format: v.literal('meshboard-keeper'),
  version: v.literal(1),
  seed: v.pipe(v.string(), v.hexadecimal(), v.length(2 * DEVICE_SEED_BYTES)),
  boards: v.array(Keys),
  settings: v.record(v.string(), v.optional(v.string())),
})
export type State = v.InferOutput<typeof State>

/** The part of a record that the state holds. */
export const keysOf = (record: BoardRecord): State['boards'][number] => v.parse(Keys, record)

/** A new device's state, if the folder has none. */
export async function readState(folder: string): Promise<State> {
  const path = join(folder, STATE_FILE)
  const seed = hex.encode(randomBytes(DEVICE_SEED_BYTES))
  if (!existsSync(path)) return { format: 'meshboard-keeper', version: 1, seed, boards: [], settings: {} }
  const text = await readFile(path, 'utf8')
  try {
    return v.parse(State, JSON.parse(text))
  } catch {
    // The parser's own message would quote the file, which holds keys.
    throw new Error(
      `${STATE_FILE} is damaged, or from a newer Meshboard. Remove it to go on with the same backups as a new device`,
    )
  }
}
