import { hex } from '@scure/base'
import type { PDFDocument, PDFRef } from 'pdf-lib'
import type { Face } from '../../board/text/fonts'
import { nameOf } from './fonts'
import { CODES, FIRST_CODE, meaningsOf } from './pdf-unseen-text'
import type { Rasterizer } from './rasterizer'

/** Japanese and Chinese letters and their punctuation. Each is one em wide, whatever stands beside it. */
export const SQUARE_LETTER =
  /[\u3000-\u3029\u3030-\u303f\u3041-\u3096\u309b-\u30ff\u3400-\u9fff\uff01-\uff60]/

/** A letter's picture, in pixels: its em, its height, and its baseline from the top. */
const [EM, HEIGHT, BASELINE] = [160, 200, 160]

interface SquareFont {
  readonly ref: PDFRef
  readonly face: Face
  readonly letters: string[]
}

/**
 * Makes fonts of the device's own Japanese and Chinese letters, since Meshboard bundles none. Each letter is drawn
 * once, so a long text stays small and is real text to a reader.
 */
export class SquareLetters {
  private readonly fonts: SquareFont[] = []

  constructor(
    private readonly pdf: PDFDocument,
    private readonly rasterizer: Rasterizer,
  ) {}

  /** Call it once for each letter of a face. */
  add(letter: string, { font: family, emphasis }: Face): { font: PDFRef; code: string } {
    const face = { font: family, emphasis }
    let font = this.fonts.findLast((one) => nameOf(one.face) === nameOf(face))
    if (!font || font.letters.length === CODES)
      this.fonts.push((font = { ref: this.pdf.context.nextRef(), face, letters: [] }))
    return { font: font.ref, code: (FIRST_CODE + font.letters.push(letter) - 1).toString(16) }
  }

  /** Writes the fonts, once all letters are known. */
  finish(): void {
    const { context } = this.pdf
    for (const { ref, face, letters } of this.fonts) {
      const drawings = letters.map((letter, at) => [`g${at}`, this.drawingOf(letter, face)] as const)
      const font = context.obj({
        Type: 'Font',
        Subtype: 'Type3',
        FontBBox: [0, BASELINE - HEIGHT, EM, BASELINE],
        FontMatrix: [1 / EM, 0, 0, 1 / EM, 0, 0],
        CharProcs: Object.fromEntries(drawings),
        Encoding: { Type: 'Encoding', Differences: [FIRST_CODE, ...drawings.map(([name]) => name)] },
        FirstChar: FIRST_CODE,
        LastChar: FIRST_CODE + letters.length - 1,
        Widths: letters.map(() => EM),
        ToUnicode: meaningsOf(this.pdf, letters),
      })
      context.assign(ref, font)
    }
  }

  /** A stencil of one bit for each pixel, which takes the colour of its text. */
  private drawingOf(text: string, face: Face): PDFRef {
    const box = { width: EM, height: HEIGHT, left: 0, baseline: BASELINE, textWidth: EM }
    const { data } = this.rasterizer.drawLine({
      ...face,
      ...box,
      text,
      fontSize: EM,
      color: '#000000',
      rtl: false,
    })
    const bits = new Uint8Array((EM * HEIGHT) / 8)
    for (let at = 0; at < EM * HEIGHT; at++)
      if ((data[at * 4 + 3] ?? 0) < 128) bits[at >> 3] = (bits[at >> 3] ?? 0) | (0x80 >> (at & 7))
    const foot = BASELINE - HEIGHT
    const place = `${EM} 0 0 ${foot} ${EM} ${BASELINE} d1 ${EM} 0 0 ${HEIGHT} 0 ${foot} cm`
    const stencil = `BI /IM true /W ${EM} /H ${HEIGHT} /BPC 1 /F /AHx ID ${hex.encode(bits)}> EI`
    return this.pdf.context.register(this.pdf.context.flateStream(`${place}\n${stencil}`))
  }
}
