import { createNanoEvents, type Unsubscribe } from 'nanoevents'
import type { Board } from '../board/board'
import type { Font } from '../board/style'
import { FONT_FACES, type MeasureText } from '../board/text/fonts'
import { createContext } from './context'
import { FONT_FILES } from './font-files'
import { EM, setFont } from './text-painter'

const MAX_CACHED_WIDTHS = 50_000

interface Ruler {
  readonly context: CanvasRenderingContext2D
  readonly widths: Map<string, number>
  /** The letters whose font file has been asked for. */
  readonly letters: Set<string>
}

const rulers = new Map<Font, Ruler>()
const loading = new Set<Promise<void>>()
const arrived = new Set<FontFace>()
const events = createNanoEvents<{ arrival: () => void }>()

// The text editor needs the faces too. A face is fetched only when one of its letters is used.
for (const { font, url, unicodeRange } of FONT_FILES)
  document.fonts.add(
    new FontFace(FONT_FACES[font].family, `url("${url}")`, { unicodeRange, display: 'swap' }),
  )

function rulerFor(font: Font): Ruler {
  const ruler = rulers.get(font) ?? { context: createContext(1, 1), widths: new Map(), letters: new Set() }
  rulers.set(font, ruler)
  return ruler
}

async function load(font: Font, letters: string): Promise<void> {
  // When a file cannot be fetched, its letters stay in the fallback font.
  const faces = await document.fonts.load(`1px "${FONT_FACES[font].family}"`, letters).catch(() => [])
  if (faces.every((face) => arrived.has(face))) return
  for (const face of faces) arrived.add(face)
  rulerFor(font).widths.clear()
  events.emit('arrival')
}

function requestLetters(text: string, font: Font, known: Set<string>): void {
  let unknown = ''
  for (const letter of text) {
    if (!known.has(letter)) unknown += letter
    known.add(letter)
  }
  if (!unknown) return
  const request = load(font, unknown).finally(() => loading.delete(request))
  loading.add(request)
}

/** Answers at once, in a fallback font if need be, and fetches the bundled font for the letters that it meets. */
export const measureText: MeasureText = (text, font) => {
  const { context, widths, letters } = rulerFor(font)
  let width = widths.get(text)
  if (width === undefined) {
    requestLetters(text, font, letters)
    setFont(context, font)
    width = context.measureText(text).width / EM
    if (widths.size >= MAX_CACHED_WIDTHS) widths.clear()
    widths.set(text, width)
  }
  return width
}

export const onFontArrival = (listener: () => void): Unsubscribe => events.on('arrival', listener)

/** Lays a board's text out again whenever a font arrives. */
export function watchFonts(board: Pick<Board, 'remeasure'>): Unsubscribe {
  return onFontArrival(() => board.remeasure())
}

/** Resolves when the fonts of all text measured so far have arrived or failed. */
export async function whenFontsSettle(): Promise<void> {
  while (loading.size > 0) await Promise.all(loading)
}
