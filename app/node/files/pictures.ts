import type { FontFaceDescriptors } from '@napi-rs/canvas'
import type { Shape } from '../../core/board/shape'
import { cssFont, descriptorsOf, FONT_FACES } from '../../core/board/text/fonts'
import { nameOf, readFontsFor } from '../../core/files/export/fonts'
import type { Writer } from '../../core/files/export/write-file'
import type { Readers } from '../../core/files/import/readers'
import type { Notices } from '../../core/files/notices'
import type { Reason, Refusal } from '../../core/files/refusal'
import { rasterizer } from '../../raster/rasterizer'
import { redrawPicture } from '../../raster/redraw-picture'
import { writePng } from '../../raster/write-png'
import { loadImage } from './canvas'
import { FONT_SOURCES } from './font-sources'
import { skia } from './skia'
import { lacksFontFor } from './system-fonts'

export { isDark } from '../../raster/pixels'

const registered = new Set<string>()

/** Gives the canvas the bundled fonts that these shapes need, and notes if letters are left that no font has. */
async function prepareFonts(shapes: readonly Shape[], notices: Notices): Promise<void> {
  for (const file of await readFontsFor(shapes, FONT_SOURCES, 'woff2')) {
    const name = nameOf(file) + file.unicodeRange
    if (registered.has(name)) continue
    registered.add(name)
    skia().GlobalFonts.register(
      Buffer.from(file.bytes),
      FONT_FACES[file.font].family,
      descriptorsOf(file) as FontFaceDescriptors,
    )
  }
  const texts = new Map<Shape['font'], string>()
  for (const { font, text } of shapes) texts.set(font, (texts.get(font) ?? '') + text)
  if ([...texts].some(([font, text]) => lacksFontFor(text, cssFont({ font }, 20)))) notices.missingFont = 1
}

/** In place of the app's words, which speak of a browser. */
const WORDING: Partial<Record<Reason, string>> = {
  picture: 'The picture is damaged, cut short, or of a kind that cannot be read.',
  heic: 'HEIC photos cannot be read. Save it as JPEG.',
}

export const readPicture: Readers['picture'] = (file, wasOnABoard) =>
  redrawPicture(file, wasOnABoard, loadImage).catch((refusal: Refusal) => {
    throw Object.assign(refusal, { message: WORDING[refusal.reason] ?? refusal.message })
  })

export const printPng: Writer = async (contents, look, job, notices) => {
  await prepareFonts(contents.shapes, notices)
  return writePng(contents, look, job, notices)
}

export const printPdf: Writer = async (contents, look, job, notices) => {
  await prepareFonts(contents.shapes, notices)
  const { writePdf } = await import('../../core/files/export/pdf')
  const fonts = await readFontsFor(contents.shapes, FONT_SOURCES, 'woff')
  return writePdf(contents, look, { fonts, rasterizer }, job)
}
