import type { Board } from '../board/board'
import type { Stamp } from '../board/document/stamps'
import type { Piece } from '../board/document/text-pieces'
import { shownOf } from '../board/document/texts'
import type { Shape } from '../board/shape'
import type { Letters } from '../board/text/letters'
import { replacedGap } from '../yjs/writes'

/** One person's words, between the text that all the wordings share. */
export interface Wording {
  readonly text: string
  readonly letters: Letters
  readonly by: Stamp | undefined
}

/** Rewrites of the same words that were made apart. The text holds them all, one after the other. */
export interface Rivalry {
  readonly shape: string
  /** The same on every device. */
  readonly key: string
  readonly before: string
  readonly wordings: readonly Wording[]
  readonly after: string
}

/** The rivalries in which someone chose to keep every wording. */
export const KEPT_WORDINGS = 'wordings'

const textOf = (pieces: readonly Piece[]): string => pieces.map(({ text }) => text).join('')

/** Whole texts: each is a part, and the line break between two is not stored. */
function wholeRewrites(pieces: readonly Piece[]): Piece[][] {
  const runs: Piece[][] = [[]]
  for (const piece of pieces) {
    if (piece.item) runs.at(-1)?.push(piece)
    else runs.push([])
  }
  return runs
}

/** Stretches within a text: runs of different tabs that follow each other in place of the same letters. */
function* partialRewrites({ doc }: Board, pieces: readonly Piece[]): Generator<Piece[][]> {
  let [runs, gap]: [Piece[][], string | null] = [[], null]
  for (const piece of pieces) {
    const [own, last] = [replacedGap(doc, piece), runs.at(-1)]
    const lastPiece = last?.at(-1)
    // The text that was there before is older than the rewrite, even if the same tab wrote it.
    const goesOn = lastPiece?.client === piece.client && piece.clock > (last?.[0]?.clock ?? Infinity)
    if (last && goesOn) last.push(piece)
    else if (own !== null && own === gap && lastPiece?.client !== piece.client) runs.push([piece])
    else {
      yield runs
      ;[runs, gap] = [own === null ? [] : [[piece]], own]
    }
  }
  yield runs
}

/** The first rivalry in a shape's text that nobody has settled. */
export function rivalryIn(board: Board, { id, letters }: Shape): Rivalry | null {
  if (!letters?.some(({ client }) => client !== letters[0]?.client)) return null
  const pieces = shownOf(board.traces.texts.pieces(id))
  for (const runs of [wholeRewrites(pieces), ...partialRewrites(board, pieces)]) {
    const [first, last] = [runs[0]?.[0], runs.at(-1)?.at(-1)]
    if (runs.length < 2 || !first || !last) continue
    // A part is named by its line break, which stays whatever is typed in it.
    const marks = pieces.filter(({ item }) => !item)
    const isWhole = first === pieces[0] && runs.length === marks.length + 1 && last === pieces.at(-1)
    const names = isWhole ? marks : runs.flatMap((run) => run.slice(0, 1))
    const key = names.map(({ client, clock }) => `${client}.${clock}`).join(' ')
    if (board.doc.getMap(KEPT_WORDINGS).has(key)) continue
    return {
      shape: id,
      key,
      before: textOf(pieces.slice(0, pieces.indexOf(first))),
      wordings: runs.map((run) => ({
        text: textOf(run),
        letters: run.map(({ client, clock, length }) => ({ client, clock, length })),
        by: run
          .flatMap((piece) => board.traces.stamps.of(piece) ?? [])
          .sort((a, b) => a.at - b.at)
          .at(-1),
      })),
      after: textOf(pieces.slice(pieces.indexOf(last) + 1)),
    }
  }
  return null
}

/** Takes the other wordings out, as one undo step. */
export function chooseWording(board: Board, { shape, wordings }: Rivalry, chosen: Wording): void {
  const removed = wordings.flatMap((wording) => (wording === chosen ? [] : wording.letters))
  board.edit((edit) => {
    edit.splice(shape, { after: null, removed, text: '' })
    // Someone who chooses the other one meanwhile deletes these letters. Written again, they outlast that.
    edit.affirm(shape, chosen.letters)
  })
}

export function keepAllWordings(board: Board, { key }: Rivalry): void {
  board.edit((edit) => edit.setEntry(KEPT_WORDINGS, key, true))
}
