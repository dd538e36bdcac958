import type { Shape } from '../../board/shape'
import type { Pictures } from '../drawing'
import { wordsOfPage } from './parts'

/** Adds to `known` the text of each PDF page that is on this device, by its hash. A bad page has none. */
export async function readPageWords(
  shapes: readonly Shape[],
  get: Pictures['get'],
  known = new Map<string, string>(),
): Promise<Map<string, string>> {
  for (const { image } of shapes) {
    const page = image?.parts && !known.has(image.blob) && (await get(image.blob))
    if (page) known.set(image.blob, await wordsOfPage(page).catch(() => ''))
  }
  return known
}
