import { heightOf, widthOf } from '../../board/geometry/bounds'
import type { Pictures } from '../drawing'
import { writeExcalidraw } from '../excalidraw/write'
import { BOARD_PICTURE_KINDS, kindOfFile } from '../file-kind'
import { inSlices, partOf, type Job } from '../job'
import { writeMeshboard } from '../meshboard'
import { tally, type Notices } from '../notices'
import { printInWorker } from './in-worker'
import { FORMATS, type Contents, type Excerpt, type ExportLook, type Format } from './request'
import { sheetOf } from './sheets'

export interface Written {
  readonly content: Blob
  readonly notices: Notices
}

type Writer = (contents: Contents, look: ExportLook, job: Job, notices: Notices) => Blob | Promise<Blob>

/** A smaller picture, such as a preview, is done before a worker would have started. */
const MAX_PIXELS_ON_THREAD = 16_000_000

const writeAnyPng: Writer = async (contents, look, ...rest) => {
  const { bounds } = sheetOf(contents)
  return widthOf(bounds) * heightOf(bounds) * look.scale ** 2 > MAX_PIXELS_ON_THREAD
    ? printInWorker('png', contents, look, ...rest)
    : (await import('./png')).writePng(contents, look, ...rest)
}

/** Each format's libraries are fetched only for that format. */
const WRITERS: Record<Format, () => Promise<Writer>> = {
  png: async () => writeAnyPng,
  svg: async () => (await import('./svg')).writeSvg,
  pdf: async () => printInWorker.bind(null, 'pdf'),
  markdown: async () => (await import('./notes')).writeMarkdown,
  csv: async () => (await import('./notes')).writeCsv,
  excalidraw: async () => (contents, _, job) => writeExcalidraw(contents, job),
  meshboard: async () => (contents, _, job) => writeMeshboard(contents, job),
}

async function picturesOf(
  { shapes }: Excerpt,
  get: Pictures['get'],
  job: Job,
  notices: Notices,
): Promise<Contents['pictures']> {
  const pictures = new Map<string, Blob>()
  await inSlices([...new Set(shapes.flatMap(({ image }) => image?.blob ?? []))], job, async (hash) => {
    const picture = await get(hash)
    // A peer can send any bytes under any name, and only pixels may go into a file.
    const kind = picture && /^\w+$/.test(hash) ? await kindOfFile(picture).catch(() => null) : null
    if (picture && kind && BOARD_PICTURE_KINDS.includes(kind))
      pictures.set(hash, picture.slice(0, picture.size, kind))
    else tally(notices, 'absentPicture')
  })
  return pictures
}

export async function writeFile(
  format: Format,
  excerpt: Excerpt,
  look: ExportLook,
  get: Pictures['get'],
  job: Job,
): Promise<Written> {
  const notices: Notices = {}
  const write = await WRITERS[format]()
  const isText = format === 'markdown' || format === 'csv'
  const pictures = isText ? new Map() : await picturesOf(excerpt, get, partOf(job, 0, 0.05), notices)
  const content = await write({ ...excerpt, pictures }, look, partOf(job, 0.05, 1), notices)
  return { content: content.slice(0, content.size, FORMATS[format].type), notices }
}
