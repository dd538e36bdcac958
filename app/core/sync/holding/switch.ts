import type * as Y from 'yjs'
import type { Board } from '../../board/board'

const MAX_TURN = 2 ** 32

/** How often an owner has switched holding off or on. It is in the board, so that it outlasts the server. */
export function readTurn(doc: Y.Doc): number {
  const turn = doc.getMap('meta').get('holding')
  return typeof turn === 'number' && Number.isInteger(turn) && turn > 0 && turn < MAX_TURN ? turn : 0
}

export function writeTurn(board: Pick<Board, 'edit'>, turn: number): void {
  board.edit((edit) => edit.setEntry('meta', 'holding', turn), { isUndoable: false, ignoresPause: true })
}
