import { whenAssetsLoaded } from '../../core/board/drawing/pending-assets'
import { roughGenerator } from '../../core/board/drawing/rough-generator'
import { arrangedForms } from '../../core/board/kinds/arranged'
import { ruledPaper } from '../../core/board/kinds/frame'
import { stencilForms } from '../../core/board/kinds/stencil'
import type { Shape } from '../../core/board/shape'
import { descriptorsOf, FONT_FACES } from '../../core/board/text/fonts'
import { formattedText } from '../../core/board/text/text-block'
import { UNWATCHED } from '../../core/files/job'
import type { Notices } from '../../core/files/notices'
import type { FontContents } from '../../core/files/export/fonts'
import type { Contents, ExportLook } from '../../core/files/export/request'
import { rasterizer } from '../../raster/rasterizer'

export interface PrintOrder {
  readonly format: 'pdf' | 'png'
  readonly contents: Omit<Contents, 'shapes'>
  readonly look: ExportLook
  readonly files: readonly FontContents[]
}

/** The shapes come first, a batch at a time. */
export type PrintRequest = Shape[] | PrintOrder

export type PrintReply =
  | { readonly type: 'progress'; readonly share: number }
  | { readonly type: 'done'; readonly file: Blob; readonly notices: Notices }
  | { readonly type: 'failed'; readonly message: string }

/** The faces that this thread's canvases draw with. */
declare const fonts: FontFaceSet

const shapes: Shape[] = []
const reply = (message: PrintReply): void => postMessage(message)

async function print({ format, contents: rest, look, files }: PrintOrder): Promise<void> {
  roughGenerator()
  formattedText()
  arrangedForms()
  stencilForms()
  ruledPaper()
  for (const { bytes, unicodeRange, ...face } of files)
    fonts.add(
      await new FontFace(FONT_FACES[face.font].family, bytes, {
        ...descriptorsOf(face),
        unicodeRange,
      }).load(),
    )
  await whenAssetsLoaded()
  const job = { ...UNWATCHED, report: (share: number) => reply({ type: 'progress', share }) }
  const contents = { ...rest, shapes }
  const notices: Notices = {}
  const file =
    format === 'pdf'
      ? await (
          await import('../../core/files/export/pdf')
        ).writePdf(contents, look, { fonts: files, rasterizer }, job)
      : await (await import('../../raster/write-png')).writePng(contents, look, job, notices)
  reply({ type: 'done', file, notices })
}

addEventListener('message', ({ data }: MessageEvent<PrintRequest>) => {
  if (Array.isArray(data)) shapes.push(...data)
  else print(data).catch((error: Error) => reply({ type: 'failed', message: error.message }))
})
