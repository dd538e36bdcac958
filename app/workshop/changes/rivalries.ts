import { atom, type ReadableAtom } from 'nanostores'
import type { Board } from '../../core/board/board'
import { KEPT_WORDINGS, rivalryIn, type Rivalry } from '../../core/changes/wordings'

/** The texts that hold more than one wording, kept without searching the board again. */
export function rivalriesOn(board: Board): ReadableAtom<readonly Rivalry[]> {
  const byShape = new Map<string, Rivalry>()
  const list = atom<readonly Rivalry[]>([])

  function check(ids: readonly string[]): void {
    let isChanged = false
    for (const id of ids) {
      const shape = board.get(id)
      const rivalry = shape && rivalryIn(board, shape)
      if (rivalry) byShape.set(id, rivalry)
      if (rivalry || byShape.delete(id)) isChanged = true
    }
    if (isChanged) list.set([...byShape.values()])
  }
  const checkAll = (): void => check(board.all().map(({ id }) => id))

  board.onChange((changes) => check(changes.flatMap(({ before, after }) => (before ?? after)?.id ?? [])))
  board.doc.getMap(KEPT_WORDINGS).observe((_, { doc }) => doc.once('afterTransaction', checkAll))
  checkAll()
  return list
}
