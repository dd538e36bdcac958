import { encloses } from '../core/board/geometry/bounds'
import type { Editor } from '../editor/editor'
import type { StoredBoard } from '../core/storage/stored-board'
import type { Sharing } from '../core/sharing/sharing'

/**
 * Starts where this person last looked, or else on the whole board, and remembers the view from then on.
 * `onArrived` is told when the view has gone to a board that had yet to come.
 */
export function chooseFirstView(
  { board, view, pointers }: Pick<Editor, 'board' | 'view' | 'pointers'>,
  stored: Pick<StoredBoard, 'view' | 'rememberView' | 'hasBoard'>,
  { status }: Pick<Sharing, 'status'>,
  onArrived: () => void,
): void {
  function showWholeBoard(): void {
    const bounds = board.bounds()
    if (bounds && !encloses(view.freeBounds(), bounds)) view.jumpTo(view.fitting())
  }

  view.size.set({ width: innerWidth, height: innerHeight })
  if (stored.view) view.jumpTo(stored.view)
  else {
    showWholeBoard()
    // Once more, when the controls have been measured.
    const stop = view.free.listen(() => (stop(), showWholeBoard()))
  }
  view.camera.listen((camera) => stored.rememberView(camera))
  if (stored.hasBoard) return

  // A newcomer's board is still to come. Shapes that are drawn after it has come must not move the view.
  const untouched = view.camera.get()
  const stop = board.onChange((_, local) => {
    stop()
    const isArrival = !local && !(status.get().state === 'SYNCED' && status.get().hasBoard)
    if (!isArrival || view.camera.get() !== untouched || pointers.isDragging) return
    showWholeBoard()
    onArrived()
  })
}
