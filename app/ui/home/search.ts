import type { Place } from '../../core/access/place'
import type { Board } from '../../core/board/board'
import type { BoardRecord } from '../../core/storage/library/library'
import { compareReading } from '../../editor/actions/navigate'
import { fold } from '../../editor/search'
import type { Summary } from './preview-kinds'
import { titleOf } from './wording'

export type Words = Pick<Summary, 'places' | 'texts' | 'folded'>

/** A text that has words of the query, cut down to the part around the first. */
export interface Hit {
  readonly place: Place
  readonly before: string
  readonly match: string
  readonly after: string
}

const LETTERS_BEFORE = 30
const LETTERS_AFTER = 120

/** Every text and comment of a board, in reading order. `pageWords` has the text of PDF pages, by their hash. */
export function wordsOn(board: Pick<Board, 'all'>, pageWords?: ReadonlyMap<string, string>): Words {
  const lines = board
    .all()
    .filter(
      ({ text, comments, tags, person, image }) =>
        text || person || image?.parts || comments.length + tags.length > 0,
    )
    .sort(compareReading)
    .flatMap(({ id: shape, text, comments, tags, person, image }) => [
      {
        place: { shape },
        text: [text, pageWords?.get(image?.blob ?? ''), ...tags, person && `@${person}`].join(' '),
      },
      ...comments.map((comment) => ({ place: { shape, comment: comment.id }, text: comment.text })),
    ])
    .map(({ place, text }) => ({ place, text: text.replace(/\s+/g, ' ').trim() }))
    .filter(({ text }) => text)
  return {
    places: lines.map(({ place }) => JSON.stringify(place)).join('\n'),
    texts: lines.map(({ text }) => text).join('\n'),
    folded: lines.map(({ text }) => fold(text)).join('\n'),
  }
}

export const termsOf = (query: string): string[] => fold(query).split(' ').filter(Boolean)

/** The boards that have every term in their title or contents. Those whose title has them all come first. */
export function searchBoards(
  records: readonly BoardRecord[],
  words: ReadonlyMap<string, Words>,
  terms: readonly string[],
): BoardRecord[] {
  const byTitle: BoardRecord[] = []
  const byContents: BoardRecord[] = []
  for (const record of records) {
    const title = fold(titleOf(record))
    const rest = terms.filter((term) => !title.includes(term))
    if (rest.length === 0) byTitle.push(record)
    else if (rest.every((term) => words.get(record.id)?.folded.includes(term))) byContents.push(record)
  }
  return [...byTitle, ...byContents]
}

/** The place in a text of a place in its folded form, whose letters may be more or fewer. */
function unfoldedOffset(text: string, foldedOffset: number): number {
  let [offset, passed] = [0, 0]
  for (const letter of text) {
    const { length } = fold(letter)
    // An accent has no length, and stays with its letter.
    if (length > 0 && passed >= foldedOffset) break
    offset += letter.length
    passed += length
  }
  return offset
}

function hitIn(place: Place, text: string, foldedStart: number, term: string): Hit {
  const [start, end] = [unfoldedOffset(text, foldedStart), unfoldedOffset(text, foldedStart + term.length)]
  const before = text.slice(Math.max(0, start - LETTERS_BEFORE), start)
  return {
    place,
    before: start > LETTERS_BEFORE ? `…${before.replace(/^\S* |^\p{Cs}/u, '')}` : before,
    match: text.slice(start, end),
    after: text.slice(end, end + LETTERS_AFTER),
  }
}

/** The first few of the texts that have the most terms, and how many such texts there are. */
export function hitsIn(
  words: Words,
  terms: readonly string[],
  limit: number,
): { hits: Hit[]; count: number } {
  const folded = words.folded.split('\n')
  const scores = folded.map((line) => terms.reduce((sum, term) => sum + Number(line.includes(term)), 0))
  const best = scores.reduce((most, score) => Math.max(most, score), 1)
  const found = [...scores.keys()].filter((line) => scores[line] === best)
  const shown = found.slice(0, limit)
  const upTo = (shown.at(-1) ?? -1) + 1
  const [places, texts] = [words.places.split('\n', upTo), words.texts.split('\n', upTo)]
  const hits = shown.map((line) => {
    const searched = folded[line] ?? ''
    const term = terms.find((candidate) => searched.includes(candidate)) ?? ''
    return hitIn(JSON.parse(places[line] ?? ''), texts[line] ?? '', searched.indexOf(term), term)
  })
  return { hits, count: found.length }
}
