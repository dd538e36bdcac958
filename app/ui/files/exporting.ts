import { printers } from '../../browser/files/printers'
import { FORMATS, type Excerpt, type ExportLook, type Format } from '../../core/files/export/request'
import { writeFile } from '../../core/files/export/write-file'
import type { Job } from '../../core/files/job'
import { wordNotices } from '../../core/files/notices'
import { t } from '../../core/language/translate'
import { whenAssetsLoaded } from '../../core/board/drawing/pending-assets'
import { toast } from '../kit/toasts'
import { excerptOf } from './excerpts'
import type { FilePorts } from './ports'
import type { Scope } from './scope'

const MAX_NAME_LETTERS = 60

export interface ExportOrder {
  readonly format: Format
  readonly scope: Scope
  readonly look: ExportLook
}

/** The file, named for its board or frame. Whatever it could not keep is said in a toast. */
export async function exportFile(
  { editor, pictures }: FilePorts,
  { format, scope, look }: ExportOrder,
  job: Job,
): Promise<File> {
  await whenAssetsLoaded()
  const excerpt = excerptOf(editor, scope)
  const { content, notices } = await writeFile(format, excerpt, look, { get: pictures.get, printers }, job)
  job.signal.throwIfAborted()
  const words = wordNotices(notices)
  if (words) toast(words, { sticky: true })
  return namedFile(content, excerpt.title, format)
}

export function namedFile(content: Blob, title: string, format: Format): File {
  const name = [...(title || t('Untitled board'))].slice(0, MAX_NAME_LETTERS).join('')
  return new File([content], `${name}.${FORMATS[format].extension}`, { type: FORMATS[format].type })
}

export async function previewOf(
  { pictures }: Pick<FilePorts, 'pictures'>,
  excerpt: Excerpt,
  look: ExportLook,
  job: Job,
): Promise<Blob> {
  const { content } = await writeFile('png', excerpt, look, { get: pictures.get, printers }, job)
  job.signal.throwIfAborted()
  return content
}
