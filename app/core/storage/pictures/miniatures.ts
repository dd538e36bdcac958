import type { BoardDatabase } from '../board-database'
import { miniatureKeyOf } from './blobs'

/** A small copy of a picture, made on this device. Its bytes say what format it is in. */
export async function readMiniature(database: BoardDatabase, hash: string): Promise<Blob | undefined> {
  const bytes = await database.get('envelopes', miniatureKeyOf(hash))
  return bytes && new Blob([bytes.slice()])
}

export async function writeMiniature(database: BoardDatabase, hash: string, miniature: Blob): Promise<void> {
  const bytes = new Uint8Array(await miniature.arrayBuffer())
  await database.write(['envelopes'], (rows) => rows.put('envelopes', miniatureKeyOf(hash), bytes))
}
