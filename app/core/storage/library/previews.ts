import type { News } from '../../changes/news'
import type { Store } from '../store'
import { withLibrary, type BoardRecord } from './library'

/** What is worked out from a board and kept beside its record, so that Home need not open it. */
export interface Preview {
  /** The `changedAt` of the board that it shows. */
  readonly changedAt: number | null
  /** When the board was read for it. The first release did not say. */
  readonly readAt?: number
}

export interface Thumbnail extends Preview {
  readonly png: ArrayBuffer
}

/** A board's words and news. The first three have one line for each text or comment, since strings load faster than lists. */
export interface Summary extends Preview {
  /** Where the line is on the board, as JSON. */
  readonly places: string
  readonly texts: string
  /** The texts as search compares them. */
  readonly folded: string
  readonly news: News
  /** The person's name, and what they had seen, when the news was worked out. */
  readonly reader: string
}

export interface Previews {
  readonly light: Thumbnail
  readonly dark: Thumbnail
  readonly summary: Summary
}

/** A record hears of changes some seconds late, and never hears of the last if its tab is closed before then. */
const UNSTAMPED_MILLISECONDS = 10_000

export function isCurrent(preview: Preview | undefined, { changedAt }: BoardRecord): boolean {
  if (preview?.changedAt !== changedAt) return false
  return Math.abs((preview.readAt ?? 0) - Number(changedAt)) > UNSTAMPED_MILLISECONDS
}

/** One for each id, in the same order. */
export function readPreviews<Name extends keyof Previews>(
  store: Store,
  ids: readonly string[],
  name: Name,
): Promise<(Previews[Name] | undefined)[]> {
  return withLibrary(store, (library) =>
    Promise.all(ids.map(async (id) => (await library.get('thumbnails', [id, name])) as Previews[Name])),
  )
}

/** Does nothing for a board that has been deleted meanwhile, whose words must not outlast it. */
export function writePreview<Name extends keyof Previews>(
  store: Store,
  id: string,
  name: Name,
  preview: Previews[Name],
): Promise<void> {
  return withLibrary(store, (library) =>
    library.write(['boards', 'thumbnails'], async (rows) => {
      if (await rows.has('boards', id)) await rows.put('thumbnails', [id, name], preview)
    }),
  )
}

export function forgetPreviews(store: Store, id: string): Promise<void> {
  return withLibrary(store, (library) =>
    library.write(['thumbnails'], async (rows) => {
      for (const key of await rows.keys('thumbnails', id)) await rows.delete('thumbnails', key)
    }),
  )
}
