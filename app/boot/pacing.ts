import type { Board } from '../core/board/board'
import { Pacer } from '../core/board/pacer'
import type { Sharing } from '../core/sharing/sharing'

/** Has a page's board show large changes over several tasks. */
export function paceLargeChanges(board: Board, { status }: Pick<Sharing, 'status'>): void {
  // A newcomer must not be told that the board has come while it still looks empty.
  const pacer = (board.pace = new Pacer(board, () => status.get().hasBoard))
  // What a person does next builds on what they did last.
  for (const type of ['keydown', 'pointerdown']) addEventListener(type, pacer.catchUp, true)
}
