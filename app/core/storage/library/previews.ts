import type { Store } from '../store'
import { withLibrary, type BoardRecord } from './library'

/** What is worked out from a board and kept beside its record, so that Home need not open it. */
export interface Preview {
  /** The `changedAt` of the board that it shows. */
  readonly changedAt: number | null
  /** When the board was read for it. The first release did not say. */
  readonly readAt?: number
}

/** A record hears of changes some seconds late, and never hears of the last if its tab is closed before then. */
const UNSTAMPED_MILLISECONDS = 10_000

export function isCurrent(preview: Preview | undefined, { changedAt }: BoardRecord): boolean {
  if (preview?.changedAt !== changedAt) return false
  return Math.abs((preview.readAt ?? 0) - Number(changedAt)) > UNSTAMPED_MILLISECONDS
}

/** One for each id, in the same order. */
export function readPreviews<Kind extends Preview>(
  store: Store,
  ids: readonly string[],
  name: string,
): Promise<(Kind | undefined)[]> {
  return withLibrary(store, (library) =>
    Promise.all(ids.map(async (id) => (await library.get('thumbnails', [id, name])) as Kind)),
  )
}

/** Does nothing for a board that has been deleted meanwhile, whose words must not outlast it. */
export function writePreview(store: Store, id: string, name: string, preview: Preview): Promise<void> {
  return withLibrary(store, (library) =>
    library.write(
      ['boards', 'thumbnails'],
      async (rows) => {
        if (await rows.has('boards', id)) await rows.put('thumbnails', [id, name], preview)
      },
      { canBeRemade: true },
    ),
  )
}

export function forgetPreviews(store: Store, id: string): Promise<void> {
  return withLibrary(store, (library) =>
    library.write(['thumbnails'], async (rows) => {
      for (const key of await rows.keys('thumbnails', id)) await rows.delete('thumbnails', key)
    }),
  )
}
