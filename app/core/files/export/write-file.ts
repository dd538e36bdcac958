import type { ImageRef } from '../../board/shape'
import { t } from '../../language/translate'
import type { Pictures } from '../drawing'
import { writeExcalidraw } from '../excalidraw/write'
import { partOf, type Job } from '../job'
import type { writeMeshboard } from '../meshboard'
import type { Notices } from '../notices'
import { madeEditable } from './editable'
import { featuresOn, type Feature } from './features'
import type { FontSource } from './fonts'
import { picturesOf, type PageForm } from './gather-pictures'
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
  readonly meshboard: typeof writeMeshboard
  /** Draws a PDF's page, from its blob and parts, as a picture of some width. Without it, pages are left out. */
  page?(joined: Blob, image: ImageRef, width: number): Promise<Blob>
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
  markdown: async () => (await import('../summary/markdown')).writeMarkdown,
  csv: async () => (await import('./csv')).writeCsv,
  excalidraw: async () => (contents, _, job, notices) => writeExcalidraw(contents, job, notices),
  meshboard:
    async ({ meshboard }) =>
    (contents, _, job) =>
      meshboard(contents, job),
}

const NOT_PAINTED: readonly Feature[] = ['comments', 'votes', 'folded', 'unknown']

/** What each format cannot hold. */
export const LEFT_OUT: Record<Format, readonly Feature[]> = {
  png: [...NOT_PAINTED, 'links'],
  svg: NOT_PAINTED,
  pdf: NOT_PAINTED,
  markdown: ['resolved', 'textColours', 'drawing', 'pictures'],
  csv: ['links', 'formatting', 'tables', 'texts', 'drawing', 'pictures'],
  excalidraw: ['formatting', 'serif', 'nesting', 'tables', 'layouts', 'folded', 'unknown'],
  meshboard: [],
}

/** A PNG has at most this many pixels, so its pages need no more between them. */
const MAX_PNG_PIXELS = 8192 * 8192

/** A board file keeps a PDF's pages as they are. Other formats get pictures, and a PNG those of its own scale. */
function pageFormFor(format: Format, { shapes }: Excerpt, look: ExportLook, printers: Printers): PageForm {
  if (format === 'meshboard') return 'blobs'
  const widths = new Map<string, number>()
  let area = 0
  for (const { image, width, height, crop } of format === 'png' ? shapes : []) {
    if (!image) continue
    widths.set(image.blob, Math.max(widths.get(image.blob) ?? 0, width / (crop?.width ?? 1)))
    area += width * height
  }
  const scale = Math.min(look.scale, Math.sqrt(MAX_PNG_PIXELS / area))
  return async (joined, image) => {
    const width = widths.get(image.blob)
    return printers.page?.(joined, image, width ? width * scale : image.width).catch(() => null) ?? null
  }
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
  const pagesAs = pageFormFor(format, excerpt, look, printers)
  const gathered = excerpt.shapes.some(({ image }) => image?.parts) ? 0.7 : 0.05
  const pictures = await picturesOf(
    isText ? [] : excerpt.shapes,
    { get, pagesAs },
    partOf(job, 0, gathered),
    notices,
  )
  const darkPictures = new Set<string>()
  if (format === 'svg' || format === 'pdf')
    for (const [hash, picture] of pictures) if (await printers.isDark?.(picture)) darkPictures.add(hash)
  const contents = { ...excerpt, pictures, darkPictures }
  let content = await write(contents, look, partOf(job, gathered, 1), notices)
  if (look.editable && (format === 'png' || format === 'svg'))
    content = await madeEditable(content, format, { contents, ...printers }, partOf(job, 1, 1), notices)
  return { content: content.slice(0, content.size, FORMATS[format].type), notices }
}
