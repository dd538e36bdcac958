import type { Editor } from '../editor/editor'

/** When a person becomes a guest or stops being one, their editor lets go of what is no longer theirs, or gains it. */
export function followRights({ board, selection, text, pointers }: Editor): void {
  board.isGuest.listen(() => {
    const { shapes, unlocked } = selection.now
    const editing = text.current.get()
    if (editing && !board.mayType(editing.shape)) text.finish()
    if (shapes.filter(board.mayChange).length === unlocked.length) return
    pointers.abandon()
    selection.clear()
    selection.set(shapes)
  })
}
