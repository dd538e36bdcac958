import { guestRules } from '../board/board'
import { arrangedForms } from '../board/kinds/arranged'
import type { OpenBoard } from '../open-board'
import { boardDigest } from '../sharing/board-digest'
import { ChangeFeed } from './changes'
import { addShapes, removeShapes, updateShape } from './edits'
import { isInTable } from './in-table'
import type { Meshboard } from './meshboard'
import { summaryOf } from './shapes'

/** The methods that read and change what is on a board. */
export type Contents = Pick<Meshboard, 'shapes' | 'add' | 'update' | 'remove' | 'onChange' | 'digest'>

/** Resolves when nothing that they need is still to be fetched. */
export async function contentsOf(opened: OpenBoard): Promise<Contents> {
  const { board } = opened
  const feed = new ChangeFeed()
  await Promise.all([arrangedForms.fetch(), guestRules.fetch()])

  function delivering<Result>(result: Result): Result {
    feed.deliver()
    return result
  }

  return {
    shapes: () => board.all().flatMap((shape) => (isInTable(shape) ? [] : summaryOf(board, shape))),
    add: (shapes) => delivering(addShapes(board, shapes)),
    update: (id, patch) => delivering(updateShape(board, id, patch)),
    remove: (ids) => delivering(removeShapes(board, ids)),
    onChange: (listener) => feed.listen(board, listener),
    digest: () => boardDigest(opened),
  }
}
