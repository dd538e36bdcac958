import type { Unsubscribe } from 'nanoevents'
import { atom } from 'nanostores'
import type { Board } from '../core/board/board'
import { expectAsset } from '../core/board/drawing/pending-assets'
import type { Font } from '../core/board/style'
import { FONT_FACES, type MeasureText } from '../core/board/text/fonts'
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
const arrived = new Set<FontFace>()

const FACES = FONT_FILES.map(({ font, url, unicodeRange }) => {
  const face = new FontFace(FONT_FACES[font].family, `url("${url}")`, { unicodeRange, display: 'swap' })
  // The text editor needs the faces too. A face is fetched only when one of its letters is used.
  document.fonts.add(face)
  return { font, url, face }
})

/** The addresses of the font files that have arrived. */
export const arrivedFonts = atom<readonly string[]>([])

function rulerFor(font: Font): Ruler {
  const ruler = rulers.get(font) ?? { context: createContext(1, 1), widths: new Map(), letters: new Set() }
  rulers.set(font, ruler)
  return ruler
}

function track(request: Promise<unknown>): void {
  // When a file cannot be fetched, its letters stay in the fallback font.
  expectAsset(request.then(noteArrivals, noteArrivals))
}

function noteArrivals(): boolean {
  const loaded = FACES.filter(({ face }) => face.status === 'loaded')
  const fresh = loaded.filter(({ face }) => !arrived.has(face))
  if (fresh.length === 0) return false
  for (const { font, face } of fresh) {
    arrived.add(face)
    rulers.get(font)?.widths.clear()
  }
  arrivedFonts.set(loaded.map(({ url }) => url))
  return true
}

/** Starts on files that are likely to be needed, so that text is laid out and painted once and not twice. */
export function preloadFonts(urls: readonly string[]): void {
  for (const { url, face } of FACES) if (urls.includes(url)) track(face.load())
}

function requestLetters(text: string, font: Font, known: Set<string>): void {
  let unknown = ''
  for (const letter of text) {
    if (!known.has(letter)) unknown += letter
    known.add(letter)
  }
  if (unknown) track(document.fonts.load(`1px "${FONT_FACES[font].family}"`, unknown))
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

/** Lays a board's text out again whenever a font arrives. */
export function watchFonts(board: Pick<Board, 'remeasure'>): Unsubscribe {
  return arrivedFonts.listen(() => board.remeasure())
}
