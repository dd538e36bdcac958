import diff from 'fast-diff'
import type { Board } from '../../core/board/board'
import { kindOf } from '../../core/board/kinds'
import { wholesAmong, type Differences } from '../../core/board/recovery'
import type { Shape } from '../../core/board/shape'
import type { Highlight, Tone } from '../changes/highlights'
import { excerptOf, type Passage } from '../changes/steps'

/** Comparing takes time by the square of this, so the rest of a longer stretch shows as replaced whole. */
const MOST_WORDS = 1000
const WORDS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}\p{M}]+|./gsu

/** How a text came to be another, word by word. */
export function wordChanges(before: string, after: string): Passage[] {
  const words: string[] = []
  const codes = new Map<string, string>()
  // The library compares letters, so each word is given one.
  function spell(text: string): string {
    const all = text.match(WORDS) ?? []
    return [...all.slice(0, MOST_WORDS), all.slice(MOST_WORDS).join('')]
      .filter(Boolean)
      .map((word) => {
        if (!codes.has(word)) codes.set(word, String.fromCharCode(words.push(word) - 1))
        return codes.get(word)
      })
      .join('')
  }
  return excerptOf(
    diff(spell(before), spell(after)).map(([change, letters]) => ({
      text: [...letters].map((letter) => words[letter.charCodeAt(0)]).join(''),
      is: change === diff.INSERT ? 'new' : change === diff.DELETE ? 'gone' : undefined,
    })),
  )
}

function highlightOf(shape: Shape, tone: Tone, ghosts: readonly Shape[] = []): Highlight {
  const { id, minX, minY, maxX, maxY } = shape
  return { id, minX, minY, maxX, maxY, tone, isPin: !!kindOf(shape).isPin, ghosts }
}

/** Where the board differs from a version. A shape that has moved away shows faintly where it was. */
export function highlightsOf(board: Board, { missing, changed, added }: Differences): Highlight[] {
  return [
    ...missing.map((shape) => highlightOf(shape, 'deleted', [shape])),
    ...changed.flatMap((earlier) => {
      const now = board.get(earlier.id)
      return now
        ? highlightOf(now, 'changed', now.x === earlier.x && now.y === earlier.y ? [] : [earlier])
        : []
    }),
    ...wholesAmong(added).map((shape) => highlightOf(shape, 'added')),
  ]
}
