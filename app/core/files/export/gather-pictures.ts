import { blobsOf, type ImageRef, type Shape } from '../../board/shape'
import type { Pictures } from '../drawing'
import { BOARD_PICTURE_KINDS, kindOfFile } from '../file-kind'
import { inSlices, type Job } from '../job'
import { tally, type Notices } from '../notices'
import { isPdfPart } from '../pdf/parts'

/** What a PDF's page becomes in a file: the blobs that it is, or a picture, which may be null if it cannot be drawn. */
export type PageForm = 'blobs' | ((joined: Blob, image: ImageRef) => Promise<Blob | null>)

const MAX_PAGE_PIXELS = 16_000_000

/** The size of a page's picture that is to be about this wide. */
export function pagePixels(image: ImageRef, width: number): [width: number, height: number] {
  const shape = image.width / image.height
  const across = Math.min(width, Math.sqrt(MAX_PAGE_PIXELS * shape))
  return [Math.ceil(across), Math.ceil(across / shape)]
}

/** The pictures that these shapes show, and no others. A peer can send any bytes under any name, so each is checked. */
export async function picturesOf(
  shapes: readonly Shape[],
  { get, pagesAs }: { get: Pictures['get']; pagesAs: PageForm },
  job: Job,
  notices: Notices,
): Promise<Map<string, Blob>> {
  const pictures = new Map<string, Blob>()
  const parts = new Map<string, Blob>()
  const getNamed: Pictures['get'] = async (hash) => (/^\w+$/.test(hash) ? get(hash) : undefined)

  async function addPicture(hash: string): Promise<void> {
    const picture = await getNamed(hash)
    const kind = picture && (await kindOfFile(picture).catch(() => null))
    if (picture && kind && BOARD_PICTURE_KINDS.includes(kind))
      pictures.set(hash, picture.slice(0, picture.size, kind))
    else tally(notices, 'absentPicture')
  }

  async function addPage(image: ImageRef): Promise<void> {
    const found: [string, Blob][] = []
    for (const hash of blobsOf({ image })) {
      const part = parts.get(hash) ?? (await getNamed(hash))
      if (!part || !(await isPdfPart(part))) return tally(notices, 'absentPicture')
      if (hash !== image.blob) parts.set(hash, part)
      found.push([hash, part])
    }
    if (pagesAs === 'blobs') return found.forEach(([hash, part]) => pictures.set(hash, part))
    const picture = await pagesAs(new Blob(found.map(([, part]) => part)), image)
    if (picture) pictures.set(image.blob, picture)
    else tally(notices, 'undrawnPage')
  }

  const images = new Map(shapes.flatMap(({ image }) => (image ? [[image.blob, image] as const] : [])))
  await inSlices([...images.values()], job, (image) =>
    image.parts ? addPage(image) : addPicture(image.blob),
  )
  return pictures
}
