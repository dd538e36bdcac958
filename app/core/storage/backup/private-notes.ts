import { sha256 } from '@noble/hashes/sha2.js'
import { hex } from '@scure/base'
import * as v from 'valibot'
import type * as Y from 'yjs'
import { StoredNotes } from '../../board/stored-notes'
import { hasHeld } from '../../yjs/items'
import { withLibrary } from '../library/library'
import { PRIVATE_NOTES_KEY } from '../library/local-traces'
import type { Store } from '../store'

/** The notes that a device has yet to reveal, as the JSON that it stores, and a digest that names the device. */
export const BackedUpNotes = v.object({ json: v.string(), writer: v.string() })
export type BackedUpNotes = v.InferOutput<typeof BackedUpNotes>

async function writerOf(store: Store): Promise<string> {
  const seed = await withLibrary(store, (library) => library.get('device', 'seed'))
  return seed ? hex.encode(sha256.create().update(Uint8Array.of(0)).update(seed).digest()) : ''
}

/** A board's private notes as they are stored, or null. */
export function storedNotesOf({ settings }: Store, id: string): string | null {
  try {
    return settings.getItem(PRIVATE_NOTES_KEY + id)
  } catch {
    // Where the settings are blocked, they hold nothing.
    return null
  }
}

export async function backUpNotes(store: Store, id: string): Promise<BackedUpNotes | undefined> {
  const json = storedNotesOf(store, id)
  return json === null ? undefined : { json, writer: await writerOf(store) }
}

/** Adds a backup's private notes to a board's, apart from those already revealed. False if that fails. */
export async function restoreNotes(
  store: Store,
  id: string,
  doc: Y.Doc,
  { json, writer }: BackedUpNotes,
): Promise<boolean> {
  const stored = storedNotesOf(store, id)
  // The device that wrote them knows better. A note that was thrown away since must not return, to be revealed.
  if (stored !== null && writer === (await writerOf(store))) return true
  try {
    const own = v.parse(StoredNotes, JSON.parse(stored ?? '[]'))
    const lost = v
      .parse(StoredNotes, JSON.parse(json))
      .filter((note) => !own.some(({ id }) => id === note.id) && !hasHeld(doc.getMap('shapes'), note.id))
    if (lost.length > 0) store.settings.setItem(PRIVATE_NOTES_KEY + id, JSON.stringify([...own, ...lost]))
    return true
  } catch {
    return false
  }
}
