import { t } from '../../language/translate'
import type { Pictures } from '../drawing'
import { writeExcalidraw } from '../excalidraw/write'
import { BOARD_PICTURE_KINDS, kindOfFile } from '../file-kind'
import { inSlices, partOf, type Job } from '../job'
import { writeMeshboard } from '../meshboard'
import { tally, type Notices } from '../notices'
import { madeEditable } from './editable'
import { featuresOn, type Feature } from './features'
import type { FontSource } from './fonts'
import { FORMATS, type Contents, type Excerpt, type ExportLook, type Format } from './request'

export interface Written {
  readonly content: Blob
  readonly notices: Notices
}

export type Writer = (
  contents: Contents,
  look: ExportLook,
  job: Job,
  notices: Notices,
) => Blob | Promise<Blob>

/** What writing needs from the place where it runs. */
export interface Printers {
  readonly fonts: readonly FontSource[]
  readonly png: Writer
  readonly pdf: Writer
  /** Without it, every picture is taken to be light. */
  isDark?(picture: Blob): Promise<boolean>
}

/** Each format's libraries are fetched only for that format. */
const WRITERS: Record<Format, (printers: Printers) => Promise<Writer>> = {
  png: async ({ png }) => png,
  pdf: async ({ pdf }) => pdf,
  svg: async ({ fonts }) => {
    const { writeSvg } = await import('./svg')
    return (contents, look, job) => writeSvg(contents, look, fonts, job)
  },
  markdown: async () => (await import('./markdown')).writeMarkdown,
  csv: async () => (await import('./csv')).writeCsv,
  excalidraw: async () => (contents, _, job, notices) => writeExcalidraw(contents, job, notices),
  meshboard: async () => (contents, _, job) => writeMeshboard(contents, job),
}

const NOT_PAINTED: readonly Feature[] = ['comments', 'votes', 'folded', 'unknown']

/** What each format cannot hold. */
const LEFT_OUT: Record<Format, readonly Feature[]> = {
  png: [...NOT_PAINTED, 'links'],
  svg: NOT_PAINTED,
  pdf: NOT_PAINTED,
  markdown: ['textColours', 'drawing'],
  csv: ['links', 'formatting', 'tables', 'drawing'],
  excalidraw: ['formatting', 'serif', 'nesting', 'tables', 'layouts', 'folded', 'unknown'],
  meshboard: [],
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
  { get, printers }: { get: Pictures['get']; printers: Printers },
  job: Job,
): Promise<Written> {
  if (!Object.hasOwn(FORMATS, format)) {
    throw new Error(
      t('There is no export format “{format}”. Use one of: {formats}.', {
        format,
        formats: Object.keys(FORMATS).join(', '),
      }),
    )
  }
  const leftOut = featuresOn(excerpt.shapes, LEFT_OUT[format])
  const notices: Notices = leftOut.length > 0 ? { leftOut } : {}
  const write = await WRITERS[format](printers)
  const isText = format === 'markdown' || format === 'csv'
  const pictures = isText ? new Map() : await picturesOf(excerpt, get, partOf(job, 0, 0.05), notices)
  const darkPictures = new Set<string>()
  if (format === 'svg' || format === 'pdf')
    for (const [hash, picture] of pictures) if (await printers.isDark?.(picture)) darkPictures.add(hash)
  const contents = { ...excerpt, pictures, darkPictures }
  let content = await write(contents, look, partOf(job, 0.05, 1), notices)
  if (look.editable && (format === 'png' || format === 'svg'))
    content = await madeEditable(content, format, { contents, png: printers.png }, partOf(job, 1, 1), notices)
  return { content: content.slice(0, content.size, FORMATS[format].type), notices }
}
