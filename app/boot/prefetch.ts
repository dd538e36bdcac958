import type { Board } from '../board/board'

const IDLE_MILLISECONDS = 30_000
const AFTER_EDIT_MILLISECONDS = 500

const ON_DEMAND = import.meta.glob([
  '../ui/**/?*Dialog.svelte',
  '../ui/**/{CommandMenu,Popover}Sheet.svelte',
  '../ui/finding/*Panel.svelte',
  '../ui/**/{ArrangeButtons,ArrowHeads,LinkChip,SelectionButtons}.svelte',
])

/** Fetches the menus and dialogs once the first stroke is out of the way, so that they open with the server gone. */
export function prefetchInterface(board: Pick<Board, 'onChange'>): void {
  async function fetchAll(): Promise<void> {
    // A failure is reported when the part is asked for.
    for (const load of Object.values(ON_DEMAND)) await load().catch(() => {})
  }
  const start = (): void => void fetchAll()
  setTimeout(start, IDLE_MILLISECONDS)
  const stop = board.onChange((_, local) => {
    if (!local) return
    stop()
    setTimeout(start, AFTER_EDIT_MILLISECONDS)
  })
}
