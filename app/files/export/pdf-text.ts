import fontkit from '@pdf-lib/fontkit'
import type { PDFDocument, PDFFont } from 'pdf-lib'
import type { Shape } from '../../board/shape'
import type { Font } from '../../board/style'
import { fontFamily } from '../../board/text/fonts'
import type { TextBlock, TextLine } from '../../board/text/text-block'
import { createContext } from '../../render/context'
import type { FontFile } from '../../render/font-files'
import { fetchFont, fontFilesFor } from './font-files'
import { numbers } from './marks'
import { embedCanvas } from './pdf-pictures'
import type { PageResources } from './pdf-resources'
import { unseenText } from './pdf-unseen-text'

/** Text that has to be a picture is drawn at this many pixels to the em. */
const PICTURE_EM = 96
const MAX_PICTURE_WIDTH = 16_000
/** The room that such a picture leaves, in ems. */
const [ABOVE, BELOW, BESIDE] = [1.3, 0.6, 0.25]

/** One glyph for each letter. pdf-lib would misplace the parts of a split one, and copying would garble it. */
const PLAIN_LETTERS = { ccmp: false, calt: false, liga: false, rlig: false, rclt: false }

const WOFF_URLS = import.meta.glob<string>(
  '../../../node_modules/@fontsource/*/files/*-{latin,greek,cyrillic,vietnamese}{,-ext}-400-normal.woff',
  { query: '?url', import: 'default', eager: true, exhaustive: true },
)

/** The same font as WOFF, since fontkit cannot cut a subset from the WOFF2 that the screen uses. */
function woffOf({ url }: FontFile): string | undefined {
  const stem = (path: string): string => path.slice(path.lastIndexOf('/'), -'.woff'.length)
  return Object.entries(WOFF_URLS).find(([path]) => url.includes(stem(path)))?.[1]
}

interface Face {
  readonly file: FontFile
  readonly embedded: PDFFont
  readonly letters: ReadonlySet<number>
}

interface Run {
  readonly face: Face
  text: string
}

/** Sets lines of text in the bundled fonts, or, where those lack a letter, as the browser draws them. */
export class PdfText {
  private constructor(
    private readonly pdf: PDFDocument,
    private readonly faces: readonly Face[],
  ) {}

  static async for(pdf: PDFDocument, shapes: readonly Shape[]): Promise<PdfText> {
    pdf.registerFontkit(fontkit)
    const faces = fontFilesFor(shapes).map(async (file): Promise<Face> => {
      const embedded = await pdf.embedFont(await (await fetchFont(woffOf(file))).arrayBuffer(), {
        subset: true,
        features: { ...PLAIN_LETTERS },
      })
      return { file, embedded, letters: new Set(embedded.getCharacterSet()) }
    })
    return new PdfText(pdf, await Promise.all(faces))
  }

  /** The commands that draw a line in the current fill, which is `paint`. */
  async draw(line: TextLine, block: TextBlock, paint: string, resources: PageResources): Promise<string> {
    if (!line.text.trim() || line.width <= 0) return ''
    const runs = this.runsOf(line.text.replaceAll('\t', ' ').normalize(), block.font)
    return runs ? this.typeset(runs, line, block, resources) : this.picture(line, block, paint, resources)
  }

  private runsOf(text: string, font: Font): Run[] | null {
    const runs: Run[] = []
    for (const letter of text) {
      const code = letter.codePointAt(0) ?? 0
      const face = this.faces.findLast(({ file, letters }) => file.font === font && letters.has(code))
      // pdf-lib does not place accents that are letters of their own.
      if (!face || /\p{M}/u.test(letter)) return null
      const last = runs.at(-1)
      if (last?.face === face) last.text += letter
      else runs.push({ face, text: letter })
    }
    return runs
  }

  private typeset(runs: readonly Run[], line: TextLine, block: TextBlock, resources: PageResources): string {
    const ems = runs.reduce((sum, { face, text }) => sum + face.embedded.widthOfTextAtSize(text, 1), 0)
    const shown = runs.map(
      ({ face: { embedded }, text }) =>
        `${resources.nameOf('Font', embedded.ref)} 1 Tf ${embedded.encodeText(text)} Tj`,
    )
    // pdf-lib does not kern, so the line is fitted to the width that it has on screen.
    const matrix = numbers(line.width / (ems || 1), 0, 0, -block.fontSize, line.x, line.baseline)
    return `BT ${matrix} Tm ${shown.join(' ')} ET\n`
  }

  /** The picture lies over the same words as unseen text. */
  private async picture(
    line: TextLine,
    block: TextBlock,
    paint: string,
    resources: PageResources,
  ): Promise<string> {
    const { fontSize } = block
    const [across, down] = [line.width / fontSize + 2 * BESIDE, ABOVE + BELOW]
    const em = Math.min(PICTURE_EM, MAX_PICTURE_WIDTH / across)
    const context = createContext(Math.ceil(across * em), Math.ceil(down * em))
    context.font = `${em}px ${fontFamily(block.font)}`
    context.fillStyle = paint.slice(0, 7)
    context.direction = line.rtl ? 'rtl' : 'ltr'
    context.textAlign = 'left'
    context.fillText(line.text, BESIDE * em, ABOVE * em, (across - 2 * BESIDE) * em)
    const name = resources.nameOf('XObject', await embedCanvas(this.pdf, context))
    const [width, height] = [(context.canvas.width / em) * fontSize, (context.canvas.height / em) * fontSize]
    const place = numbers(
      width,
      0,
      0,
      -height,
      line.x - BESIDE * fontSize,
      line.baseline - ABOVE * fontSize + height,
    )

    return `q ${unseenText(this.pdf, line, fontSize, resources)} ${place} cm ${name} Do Q\n`
  }
}
