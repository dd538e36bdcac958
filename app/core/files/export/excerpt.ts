import type { Board } from '../../board/board'
import { readRounds } from '../../board/voting/rounds'
import type { Excerpt } from './request'

/** All of a board that this person may see. */
export const excerptOfBoard = (board: Board): Excerpt => ({
  title: board.title.get(),
  shapes: [...board.all()],
  rounds: readRounds(board),
})
