import { guestRules } from '../board/board'
import { arrangedForms } from '../board/kinds/arranged'
import type { OpenBoard } from '../open-board'
import { ChangeFeed } from './changes'
import { addShapes, removeShapes, updateShape } from './edits'
import type { Meshboard } from './meshboard'

/** The methods that change a board, and hear of changes. */
export type Editing = Pick<Meshboard, 'add' | 'update' | 'remove' | 'onChange'>

/** Resolves when nothing that they need is still to be fetched. */
export async function editingOf({ board }: OpenBoard): Promise<Editing> {
  const feed = new ChangeFeed()
  await Promise.all([arrangedForms.fetch(), guestRules.fetch()])

  function delivering<Result>(result: Result): Result {
    feed.deliver()
    return result
  }

  return {
    add: (shapes) => delivering(addShapes(board, shapes)),
    update: (id, patch) => delivering(updateShape(board, id, patch)),
    remove: (ids) => delivering(removeShapes(board, ids)),
    onChange: (listener) => feed.listen(board, listener),
  }
}
