import type { Board } from '../../core/board/board'
import { kindOf } from '../../core/board/kinds'
import type { Shape } from '../../core/board/shape'
import { t } from '../../core/language/translate'

const MAX_LETTERS = 300

/** What to call a shape in a list. */
export const wordsOf = (shape: Shape): string =>
  (kindOf(shape).isPin ? (shape.comments[0]?.text ?? '') : shape.text).trim().slice(0, MAX_LETTERS) ||
  kindOf(shape).name()

/** Its frame and its author. */
export const originOf = ({ frame, author }: Shape, board: Pick<Board, 'get'>): string =>
  [board.get(frame ?? '')?.text, author].filter(Boolean).join(' · ')

export const votesText = (votes: number): string =>
  t('{votes, plural, one {# vote} other {# votes}}', { votes })

export const commentsText = (count: number): string =>
  t('{count, plural, one {# comment} other {# comments}}', { count })
