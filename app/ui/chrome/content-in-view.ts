import { atom, onMount, type ReadableAtom } from 'nanostores'
import type { Editor } from '../../editor/editor'

export type ContentInView = 'board is empty' | 'some' | 'none'

/** Whether the screen shows any of the board. */
export function contentInView({ board, view }: Pick<Editor, 'board' | 'view'>): ReadableAtom<ContentInView> {
  const content = atom<ContentInView>('some')
  function update(): void {
    if (board.size === 0) content.set('board is empty')
    else content.set(board.hasAnyWithin(view.bounds()) ? 'some' : 'none')
  }
  onMount(content, () => {
    const stops = [board.onChange(update), view.camera.listen(update), view.size.subscribe(update)]
    return () => stops.forEach((stop) => stop())
  })
  return content
}
