import * as v from 'valibot'
import { count } from '../../../signaling/protocol/wire'
import { LIMITS } from '../board/shape'
import type { Database, Layout, Store } from './store'

export const ITEM_LIMITS = { shapes: 2000, letters: 1_000_000, inOneFile: 2000 } as const

/** Shapes that were saved to be used again. `shapes` is the text that copying them gives. */
export const SavedItem = v.object({
  name: v.pipe(v.string(), v.maxLength(LIMITS.titleLength)),
  savedAt: count,
  shapes: v.pipe(v.string(), v.maxLength(ITEM_LIMITS.letters)),
  /** It is offered among the templates, and not among the shapes. */
  isTemplate: v.optional(v.boolean()),
})
export type SavedItem = v.InferOutput<typeof SavedItem>

/** Where a library's items are kept: on this device, or in a team. */
export interface ItemStore {
  all(): Promise<Map<string, SavedItem>>
  /** Without `pictures`, the item keeps those that it has. */
  put(id: string, item: SavedItem, pictures?: ReadonlyMap<string, Blob>): Promise<void>
  picture(id: string, hash: string): Promise<Blob | undefined>
  delete(id: string): Promise<void>
}

/** Bytes, since Safari's private windows store no blobs. */
export interface StoredPicture {
  readonly hash: string
  readonly type: string
  readonly bytes: Uint8Array
}

type Tables = {
  items: { key: string; value: SavedItem }
  pictures: { key: string; value: readonly StoredPicture[] }
}

const LAYOUT: Layout<Tables> = {
  name: 'meshboard-saved-items',
  version: 1,
  tables: { items: {}, pictures: {} },
}

export const blobOf = ({ bytes, type }: StoredPicture): Blob => new Blob([bytes.slice()], { type })

/** My library. */
export function ownItems(
  store: Store,
): ItemStore & { picturesOf(id: string): Promise<readonly StoredPicture[]> } {
  async function using<Result>(use: (database: Database<Tables>) => Promise<Result>): Promise<Result> {
    const database = await store.open(LAYOUT)
    return use(database).finally(() => database.close())
  }
  const picturesOf = async (id: string): Promise<readonly StoredPicture[]> =>
    (await using((database) => database.get('pictures', id))) ?? []
  return {
    picturesOf,
    all: () => using((database) => database.entries('items')),
    async put(id, item, pictures) {
      const rows: StoredPicture[] = []
      for (const [hash, blob] of pictures ?? [])
        rows.push({ hash, type: blob.type, bytes: new Uint8Array(await blob.arrayBuffer()) })
      await using((database) =>
        database.write(['items', 'pictures'], async (tables) => {
          await tables.put('items', id, item)
          if (pictures) await tables.put('pictures', id, rows)
        }),
      )
    },
    async picture(id, hash) {
      const row = (await picturesOf(id)).find((one) => one.hash === hash)
      return row && blobOf(row)
    },
    delete: (id) =>
      using((database) =>
        database.write(['items', 'pictures'], async (tables) => {
          await tables.delete('items', id)
          await tables.delete('pictures', id)
        }),
      ),
  }
}
