import type { Board } from './board'
import type { UnfinishedEdit } from './document/large-edits'

/** The large edits that another tab of a device, such as one that was killed, has left unfinished. */
export function editsLeftBy(board: Board, device: string): UnfinishedEdit[] {
  return board.largeEdits
    .unfinished()
    .filter(({ by, client }) => by && device.startsWith(by.device) && client !== board.doc.clientID)
}

/** The shapes on the board that an unfinished edit made. */
export const shapesMadeBy = (board: Board, unfinished: UnfinishedEdit): string[] =>
  board.all().flatMap(({ id }) => (board.largeEdits.hasMade(unfinished, id) ? id : []))

/** Closes the matter, either by removing the shapes that the edit made or by leaving what it did. */
export function settleEdit(board: Board, unfinished: UnfinishedEdit, choice: 'remove' | 'keep'): void {
  board.edit((edit) => {
    if (choice === 'remove') edit.remove(shapesMadeBy(board, unfinished))
    board.largeEdits.note(unfinished.key, null)
  })
}
