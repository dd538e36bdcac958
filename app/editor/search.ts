import type { Board } from '../core/board/board'
import type { Shape } from '../core/board/shape'
import { compareReading } from './actions/navigate'

/** Text as search compares it: without case or accents. */
export const fold = (text: string): string =>
  text.normalize('NFKD').replace(/\p{M}/gu, '').replace(/\s+/g, ' ').toLowerCase()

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
  const words = fold(query).split(' ').filter(Boolean)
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
