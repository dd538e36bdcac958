import { guestRules } from '../board/board'
import { arrangedForms } from '../board/kinds/arranged'
import type { OpenBoard } from '../open-board'
import { ChangeFeed, type Change } from './changes'
import { addShapes, removeShapes, updateShape, type NewShape } from './edits'

/** The methods that change a board, and hear of changes. */
export interface Editing {
  /** One undo step. Gives the ids. A bad field throws an error that names it, and nothing changes. */
  add(shapes: NewShape[]): string[]
  update(id: string, patch: Partial<NewShape>): void
  remove(ids: string[]): void
  /** Gives a function that stops listening. */
  onChange(listener: (change: Change) => void): () => void
}

/** Resolves when nothing that they need is still to be fetched. */
export async function editingOf({ board }: OpenBoard): Promise<Editing> {
  const feed = new ChangeFeed()
  await Promise.all([arrangedForms.fetch(), guestRules.fetch()])

  function delivering<Result>(edit: () => Result): Result {
    let result!: Result
    board.pace.gradually(() => (result = edit()))
    // A listener hears of a script's change before the call returns.
    if (feed.isHeard) board.pace.catchUp()
    feed.deliver()
    return result
  }

  return {
    add: (shapes) => delivering(() => addShapes(board, shapes)),
    update: (id, patch) => delivering(() => updateShape(board, id, patch)),
    remove: (ids) => delivering(() => removeShapes(board, ids)),
    onChange: (listener) => (board.pace.catchUp(), feed.listen(board, listener)),
  }
}
