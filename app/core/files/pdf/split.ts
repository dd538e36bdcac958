import { PDFDocument, PDFName, PDFRawStream, PDFRef, type PDFObject } from 'pdf-lib'
import { blobHashOf } from '../../access/blob-hash'
import { LIMITS } from '../../board/shape'
import { entryOf, itemsOf, PageObjects, type Kept } from './page-objects'
import { CATALOG_NUMBER, writePart, type PartObject } from './parts'

/** A PDF as blobs. Each page has one of its own, and names the `parts` that it shares with other pages. */
export interface SplitPdf {
  readonly pages: readonly { readonly blob: string; readonly parts: readonly string[] }[]
  readonly blobs: ReadonlyMap<string, Blob>
}

/** Less than this is repeated in each page, where it takes about as much room as a hash would. */
const MIN_SHARED_BYTES = 256
/** About what a page's frame and image add to the board. */
const SHAPE_BYTES = 500

function reachedFrom(roots: Iterable<Kept>): Set<Kept> {
  const reached = new Set(roots)
  for (const { uses } of reached) for (const used of uses) reached.add(used)
  return reached
}

function written({ number, value }: Pick<Kept, 'number' | 'value'>): PartObject {
  const bytes = new Uint8Array(value.sizeInBytes())
  value.copyBytesInto(bytes, 0)
  return { number, bytes, isPacked: value instanceof PDFRawStream && value.dict.has(PDFName.of('Filter')) }
}

const isOfType = ({ source }: Kept, type: string): boolean => String(entryOf(source, 'Type')) === type

/** The catalogue and page tree of a file with one page, whose layers are on or off as in the source. */
function rootOf({ catalog, context }: PDFDocument, objects: ReadonlySet<Kept>): PartObject[] {
  const settings = entryOf(entryOf(catalog, 'OCProperties'), 'D')
  const isListed = (key: string, { source }: Kept): boolean =>
    itemsOf(entryOf(settings, key)).includes(source)
  const isOff = (layer: Kept): boolean =>
    isListed('OFF', layer) || (String(entryOf(settings, 'BaseState')) === '/OFF' && !isListed('ON', layer))
  const refsOf = (list: Kept[]): PDFObject[] => list.map(({ number }) => PDFRef.of(number))
  const layers = [...objects].filter((object) => isOfType(object, '/OCG'))
  const OCProperties = { OCGs: refsOf(layers), D: { OFF: refsOf(layers.filter(isOff)) } }
  return [
    context.obj({
      Type: 'Catalog',
      Pages: PDFRef.of(CATALOG_NUMBER + 1),
      ...(layers.length > 0 && { OCProperties }),
    }),
    context.obj({ Type: 'Pages', Count: 1, Kids: [PDFRef.of(CATALOG_NUMBER + 2)] }),
  ].map((value, index) => written({ number: CATALOG_NUMBER + index, value }))
}

/**
 * Objects go together that the very same pages use, so none outlives the last page that shows it.
 * Shared fonts say nothing of a page, and are one group.
 */
function sharedGroups(pages: readonly ReadonlySet<Kept>[]): Kept[][] {
  const users = new Map<Kept, number[]>()
  for (const [index, objects] of pages.entries())
    for (const object of objects) users.set(object, [...(users.get(object) ?? []), index])
  const fonts = reachedFrom([...users.keys()].filter((object) => isOfType(object, '/Font')))
  const groups = new Map<string, Kept[]>()
  for (const [object, indexes] of users) {
    if (indexes.length === 1) continue
    const key = fonts.has(object) ? 'fonts' : indexes.join()
    const group = groups.get(key) ?? []
    group.push(object)
    groups.set(key, group)
  }
  return [...groups.values()]
}

async function pack(
  pdf: PDFDocument,
  objectsByPage: readonly ReadonlySet<Kept>[],
  words: readonly string[],
): Promise<SplitPdf> {
  const blobs = new Map<string, Blob>()
  async function store(part: Blob): Promise<string> {
    const hash = blobHashOf(new Uint8Array(await part.arrayBuffer()))
    blobs.set(hash, part)
    return hash
  }

  const homes = new Map<Kept, string>()
  for (const group of sharedGroups(objectsByPage)) {
    const objects = group.map(written)
    if (objects.reduce((sum, { bytes }) => sum + bytes.length, 0) < MIN_SHARED_BYTES) continue
    const hash = await store(await writePart(objects))
    for (const object of group) homes.set(object, hash)
  }
  const pages: SplitPdf['pages'][number][] = []
  for (const [index, objects] of objectsByPage.entries()) {
    const parts = [...new Set([...objects].flatMap((object) => homes.get(object) ?? []))]
    if (parts.length > LIMITS.pageParts) throw new Error('A page has too many parts.')
    const own = [...objects].filter((object) => !homes.has(object)).map(written)
    // Pages that differ only in what they share must not get the same hash.
    const shares = parts.map((hash) => hash.slice(0, 12)).join('')
    const page = await writePart([...rootOf(pdf, objects), ...own], { words: words[index], shares })
    pages.push({ blob: await store(page), parts })
  }
  return { pages, blobs }
}

const withoutRepeats = (text: string): string =>
  [...new Map(text.split(/\s+/).map((word) => [word.toLowerCase(), word])).values()].join(' ')

/** `words` has the text of each page. Throws for a file that pdf-lib cannot take apart, such as an encrypted one. */
export async function splitPdf(file: Uint8Array, words: readonly string[]): Promise<SplitPdf> {
  const pdf = await PDFDocument.load(file, { updateMetadata: false, parseSpeed: Infinity })
  if (pdf.getPageCount() !== words.length) throw new Error('The readers count the pages differently.')
  const copier = new PageObjects(pdf.context)
  const objectsByPage = pdf.getPages().map(({ node }) => reachedFrom([copier.pageOf(node)]))
  const split = await pack(pdf, objectsByPage, words)
  const bytes = [...split.blobs.values()].reduce((sum, { size }) => sum + size, words.length * SHAPE_BYTES)
  // A file of nothing but text would more than double. Search needs each word of a page only once.
  return bytes <= 2 * file.length ? split : pack(pdf, objectsByPage, words.map(withoutRepeats))
}
