import type { Unsubscribe } from 'nanoevents'
import { atom } from 'nanostores'
import type { Board } from '../core/board/board'
import { expectAsset } from '../core/board/drawing/pending-assets'
import { cssFont, descriptorsOf, FONT_FACES, type Face, type MeasureText } from '../core/board/text/fonts'
import { forgetBreaks } from '../core/board/text/known-breaks'
import { createContext } from './context'
import { FONT_FILES, type FontFile } from './font-files'
import { EM, setFont } from './text-painter'

const MAX_CACHED_WIDTHS = 50_000

interface Ruler {
  readonly context: CanvasRenderingContext2D
  readonly widths: Map<string, number>
  /** The letters whose font file has been asked for. */
  readonly letters: Set<string>
}

const rulers = new Map<string, Ruler>()
const arrived = new Set<FontFace>()
const faces: (FontFile & { readonly face: FontFace })[] = []

function offer(files: readonly FontFile[]): void {
  for (const file of files) {
    const { font, url, unicodeRange } = file
    const descriptors = { ...descriptorsOf(file), unicodeRange, display: 'swap' } as const
    const face = new FontFace(FONT_FACES[font].family, `url("${url}")`, descriptors)
    // The text editor needs the faces too. A face is fetched only when one of its letters is used.
    document.fonts.add(face)
    faces.push({ ...file, face })
  }
}
offer(FONT_FILES)

let emphases: Promise<void> | undefined
/** Even the list of the bold and italic files waits until a text has either. */
const offerEmphases = (): Promise<void> =>
  (emphases ??= import('./emphasis-files').then(({ EMPHASIS_FILES }) => offer(EMPHASIS_FILES)))

/** The addresses of the font files that have arrived. */
export const arrivedFonts = atom<readonly string[]>([])

function rulerFor(name: string): Ruler {
  const ruler = rulers.get(name) ?? { context: createContext(1, 1), widths: new Map(), letters: new Set() }
  rulers.set(name, ruler)
  return ruler
}

function track(request: Promise<unknown>): void {
  // When a file cannot be fetched, its letters stay in the fallback font.
  expectAsset(request.then(noteArrivals, noteArrivals))
}

function noteArrivals(): boolean {
  const loaded = faces.filter(({ face }) => face.status === 'loaded')
  const fresh = loaded.filter(({ face }) => !arrived.has(face))
  if (fresh.length === 0) return false
  for (const { face } of fresh) arrived.add(face)
  for (const { widths } of rulers.values()) widths.clear()
  forgetBreaks()
  arrivedFonts.set(loaded.map(({ url }) => url))
  return true
}

/** Starts on files that are likely to be needed, so that text is laid out and painted once and not twice. */
export function preloadFonts(urls: readonly string[]): void {
  const load = (): Promise<unknown> =>
    Promise.allSettled(faces.flatMap(({ url, face }) => (urls.includes(url) ? face.load() : [])))
  track(load())
  if (urls.some((url) => !faces.some((face) => face.url === url))) track(offerEmphases().then(load))
}

/** Fetches the font files for those letters of a text that are not `known`. */
export function requestLetters(text: string, face: Face, known = new Set<string>()): void {
  let unknown = ''
  for (const letter of text) {
    if (!known.has(letter)) unknown += letter
    known.add(letter)
  }
  const load = (): Promise<unknown> => document.fonts.load(cssFont(face, 1), unknown)
  if (unknown) track(face.emphasis ? offerEmphases().then(load) : load())
}

/** Answers at once, in a fallback font if need be, and fetches the bundled font for the letters that it meets. */
export const measureText: MeasureText = (text, font, emphasis) => {
  const { context, widths, letters } = rulerFor(emphasis ? font + emphasis : font)
  let width = widths.get(text)
  if (width === undefined) {
    requestLetters(text, { font, emphasis }, letters)
    setFont(context, { font, emphasis })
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
