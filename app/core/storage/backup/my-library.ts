import * as v from 'valibot'
import { bytes, pack, unpack } from '../../../../signaling/protocol/wire'
import { blobOf, ownItems, SavedItem } from '../saved-items'
import type { Store } from '../store'
import { ENTRIES } from './backup-format'

const hash = v.pipe(v.string(), v.maxLength(128))
const BackedUpItem = v.object({
  id: hash,
  item: SavedItem,
  pictures: v.array(v.object({ hash, type: v.string(), bytes: bytes() })),
})

export async function backUpLibrary(store: Store): Promise<{ name: string; content: Blob }[]> {
  const [own, entries] = [ownItems(store), [] as { name: string; content: Blob }[]]
  for (const [id, item] of await own.all()) {
    const content = new Blob([pack({ id, item, pictures: await own.picturesOf(id) }).slice()])
    entries.push({ name: ENTRIES.libraryItem(entries.length), content })
  }
  return entries
}

/** Adds the items that this device lacks. Returns how many could not be read. */
export async function restoreLibrary(
  store: Store,
  contents: ReadonlyMap<string, () => Promise<Blob>>,
): Promise<number> {
  const own = ownItems(store)
  let known: Map<string, SavedItem> | undefined
  let damaged = 0
  for (let place = 0; contents.has(ENTRIES.libraryItem(place)); place++) {
    const entry = await contents
      .get(ENTRIES.libraryItem(place))?.()
      .catch(() => undefined)
    const saved = entry && unpack(BackedUpItem, new Uint8Array(await entry.arrayBuffer()))
    known ??= await own.all()
    if (!saved) damaged++
    else if (!known.has(saved.id))
      await own.put(
        saved.id,
        saved.item,
        new Map(saved.pictures.map((picture) => [picture.hash, blobOf(picture)])),
      )
  }
  return damaged
}
