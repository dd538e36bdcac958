import type { Shape } from '../../board/shape'
import type { Pictures } from '../drawing'
import { batchesOf } from '../job'
import { wordsOfPage } from './parts'

const PAGES_AT_ONCE = 16

/** Adds to `known` the text of each PDF page that is on this device, by its hash. A bad page has none. */
export async function readPageWords(
  shapes: readonly Shape[],
  get: Pictures['get'],
  known = new Map<string, string>(),
): Promise<Map<string, string>> {
  async function read(hash: string): Promise<void> {
    const page = await get(hash)
    if (page) known.set(hash, await wordsOfPage(page).catch(() => ''))
  }
  const unread = shapes.flatMap(({ image }) => (image?.parts && !known.has(image.blob) ? image.blob : []))
  for (const batch of batchesOf(unread, PAGES_AT_ONCE)) await Promise.all(batch.map(read))
  return known
}
