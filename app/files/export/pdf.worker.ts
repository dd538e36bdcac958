import { whenArrived } from '../../board/drawing/arrivals'
import { sketcher } from '../../board/drawing/sketcher'
import type { Shape } from '../../board/shape'
import { UNWATCHED } from '../job'
import type { FontContents } from './font-files'
import { writePdf } from './pdf'
import type { Contents, ExportLook } from './request'

export type PdfRequest =
  | { readonly type: 'shapes'; readonly shapes: readonly Shape[] }
  | {
      readonly type: 'write'
      readonly contents: Omit<Contents, 'shapes'>
      readonly look: ExportLook
      readonly fonts: readonly FontContents[]
    }

export type PdfReply =
  | { readonly type: 'progress'; readonly share: number }
  | { readonly type: 'done'; readonly file: Blob }
  | { readonly type: 'failed'; readonly message: string }

const shapes: Shape[] = []
const reply = (message: PdfReply): void => postMessage(message)

async function write({ contents, look, fonts }: PdfRequest & { type: 'write' }): Promise<Blob> {
  sketcher()
  await whenArrived()
  const job = { ...UNWATCHED, report: (share: number) => reply({ type: 'progress', share }) }
  return writePdf({ ...contents, shapes }, look, fonts, job)
}

addEventListener('message', ({ data }: MessageEvent<PdfRequest>) => {
  if (data.type === 'shapes') return void shapes.push(...data.shapes)
  write(data).then(
    (file) => reply({ type: 'done', file }),
    (error: unknown) =>
      reply({ type: 'failed', message: error instanceof Error ? error.message : String(error) }),
  )
})
