import type { Board } from '../core/board/board'
import { boundsOfBox, boundsOfPoints, cornersOf, type Bounds } from '../core/board/geometry/bounds'
import { applyMatrix } from '../core/board/geometry/matrix'
import { matrixOf } from '../core/board/placement'
import type { Shape } from '../core/board/shape'
import { compareReading } from './actions/navigate'

/** Text as search compares it: without case or accents. */
export const fold = (text: string): string =>
  text.normalize('NFKD').replace(/\p{M}/gu, '').replace(/\s+/g, ' ').toLowerCase()

/** A match in a text with more lines than this is shown by its line. */
const MAX_WHOLE_LINES = 20

const wordsIn = (query: string): string[] => fold(query).split(' ').filter(Boolean)

const folded = new WeakMap<Shape, string>()

/**
 * The shapes whose text, tags and person have every word of the query, in reading order. Case and accents do not matter.
 * `pageWords` has the text of PDF pages, by their hash.
 */
export function searchText(
  board: Pick<Board, 'all'>,
  query: string,
  pageWords?: ReadonlyMap<string, string>,
): Shape[] {
  const words = wordsIn(query)
  if (words.length === 0) return []
  const printedOn = ({ image }: Shape): string | undefined => pageWords?.get(image?.blob ?? '')
  const matches = (shape: Shape): boolean => {
    const text =
      folded.get(shape) ??
      fold([shape.text, printedOn(shape), ...shape.tags, shape.person && `@${shape.person}`].join(' '))
    // A page's words may be yet to come.
    if (!shape.image || printedOn(shape)) folded.set(shape, text)
    return words.every((word) => text.includes(word))
  }
  return board
    .all()
    .filter(
      (shape) => (shape.text || printedOn(shape) || shape.person || shape.tags.length > 0) && matches(shape),
    )
    .sort(compareReading)
}

/** Where a found shape's words are, which for a frame, an arrow or a long text is a small part of it. */
export function placeOfMatch(shape: Shape, query: string): Bounds {
  const { label } = shape
  if (!label) return shape
  const lines = label.lines.length > MAX_WHOLE_LINES ? label.lines : []
  const texts = lines.map(({ text }) => fold(text))
  // The whole query is the best guide. Failing that, its longest word is the least likely to be everywhere.
  const words = wordsIn(query)
  const [line] = [words.join(' '), ...words.toSorted((a, b) => b.length - a.length)].flatMap(
    (wanted) => lines[texts.findIndex((text) => text.includes(wanted))] ?? [],
  )
  const box = line ? { ...line, y: line.baseline - line.ascent } : label
  return boundsOfPoints(cornersOf(boundsOfBox(box)).map((corner) => applyMatrix(matrixOf(shape), corner)))
}
