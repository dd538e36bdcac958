import fontkit from '@pdf-lib/fontkit'
import type { PDFDocument, PDFFont, PDFRef } from 'pdf-lib'
import type { Face } from '../../board/text/fonts'
import type { Words } from '../../board/text/lines'
import { bundledFace, nameOf, type FontContents } from './fonts'
import { numbers } from './marks'
import { embedPixels } from './pdf-pictures'
import type { PageResources } from './pdf-resources'
import { SQUARE_LETTER, SquareLetters } from './pdf-square-letters'
import { unseenText } from './pdf-unseen-text'
import type { Rasterizer } from './rasterizer'
import { unpackWoff } from './woff'

/** Text that has to be a picture is drawn at this many pixels to the em. */
const PICTURE_EM = 96
const MAX_PICTURE_WIDTH = 16_000
/** The room that such a picture leaves, in ems. */
const [ABOVE, BELOW, BESIDE] = [1.3, 0.6, 0.25]

/** How far browsers lean a font that has no italic. */
const SLANT = 0.25

/** One glyph for each letter. pdf-lib would misplace the parts of a split one, and copying would garble it. */
const PLAIN_LETTERS = { ccmp: false, calt: false, liga: false, rlig: false, rclt: false }

/** A letter's code in a face's subset, and its width in ems. */
interface Glyph {
  readonly font: PDFRef
  readonly code: string
  readonly width: number
}

interface EmbeddedFace extends Face {
  readonly embedded: PDFFont
  readonly letters: ReadonlySet<number>
}

/** Sets lines of text in the bundled fonts, or, where those lack a letter, as pictures. */
export class PdfText {
  private readonly glyphs = new Map<string, Glyph | null>()
  private readonly squares: SquareLetters

  private constructor(
    private readonly pdf: PDFDocument,
    private readonly faces: readonly EmbeddedFace[],
    private readonly rasterizer: Rasterizer,
  ) {
    this.squares = new SquareLetters(pdf, rasterizer)
  }

  static async for(
    pdf: PDFDocument,
    files: readonly FontContents[],
    rasterizer: Rasterizer,
  ): Promise<PdfText> {
    pdf.registerFontkit(fontkit)
    const faces = files.map(async ({ font, emphasis, bytes }): Promise<EmbeddedFace> => {
      const embedded = await pdf.embedFont(await unpackWoff(bytes), {
        subset: true,
        features: { ...PLAIN_LETTERS },
      })
      return { font, emphasis, embedded, letters: new Set(embedded.getCharacterSet()) }
    })
    return new PdfText(pdf, await Promise.all(faces), rasterizer)
  }

  /** The commands that draw words in the current fill, which is their paint. */
  async draw(line: Words, resources: PageResources): Promise<string> {
    if (!line.text.trim() || line.width <= 0) return ''
    const face = bundledFace(line, this.faces)
    const glyphs = Array.from(line.text.replaceAll('\t', ' ').normalize(), (letter) =>
      this.glyphFor(letter, face),
    )
    return glyphs.every((glyph) => glyph !== null)
      ? this.typeset(glyphs, line, face.emphasis === line.emphasis ? 0 : SLANT, resources)
      : this.picture(line, resources)
  }

  /** Call it after the last words are drawn. */
  finish(): void {
    this.squares.finish()
  }

  /** Each letter is looked up once, as fontkit lays out all that it is asked about. */
  private glyphFor(letter: string, wanted: Face): Glyph | null {
    const font = nameOf(wanted)
    const known = this.glyphs.get(font + letter)
    if (known !== undefined) return known
    const point = letter.codePointAt(0) ?? 0
    const face = this.faces.findLast((it) => nameOf(it) === font && it.letters.has(point))?.embedded
    // pdf-lib does not place accents that are letters of their own.
    const glyph =
      face && !/\p{M}/u.test(letter)
        ? {
            font: face.ref,
            code: face.encodeText(letter).asString(),
            width: face.widthOfTextAtSize(letter, 1),
          }
        : SQUARE_LETTER.test(letter)
          ? { ...this.squares.add(letter, wanted), width: 1 }
          : null
    this.glyphs.set(font + letter, glyph)
    return glyph
  }

  private typeset(glyphs: readonly Glyph[], line: Words, slant: number, resources: PageResources): string {
    const ems = glyphs.reduce((sum, { width }) => sum + width, 0)
    const shown = glyphs.map(({ font, code }, at) => {
      const start = glyphs[at - 1]?.font === font ? '' : `${resources.nameOf('Font', font)} 1 Tf <`
      return start + code + (glyphs[at + 1]?.font === font ? '' : '> Tj ')
    })
    // pdf-lib does not kern, so the line is fitted to the width that it has on screen.
    const matrix = numbers(
      line.width / (ems || 1),
      0,
      slant * line.fontSize,
      -line.fontSize,
      line.x,
      line.baseline,
    )
    return `BT ${matrix} Tm ${shown.join('')}ET\n`
  }

  /** The picture lies over the same words as unseen text. */
  private async picture(line: Words, resources: PageResources): Promise<string> {
    const { fontSize, paint } = line
    const [across, down] = [line.width / fontSize + 2 * BESIDE, ABOVE + BELOW]
    const em = Math.min(PICTURE_EM, MAX_PICTURE_WIDTH / across)
    const pixels = this.rasterizer.drawLine({
      width: Math.ceil(across * em),
      height: Math.ceil(down * em),
      text: line.text,
      font: line.font,
      emphasis: line.emphasis,
      fontSize: em,
      color: paint.slice(0, 7),
      rtl: line.rtl,
      left: BESIDE * em,
      baseline: ABOVE * em,
      textWidth: (across - 2 * BESIDE) * em,
    })
    const name = resources.nameOf('XObject', await embedPixels(this.pdf, pixels))
    const [width, height] = [(pixels.width / em) * fontSize, (pixels.height / em) * fontSize]
    const place = numbers(
      width,
      0,
      0,
      -height,
      line.x - BESIDE * fontSize,
      line.baseline - ABOVE * fontSize + height,
    )

    return `q ${unseenText(this.pdf, line, resources)} ${place} cm ${name} Do Q\n`
  }
}
