import { browserStore } from '../../browser/storage/store'
import { copyBoard, type Original } from '../../core/storage/library/copy-board'
import { showFailure } from './failure'

export function openNewBoard(): void {
  location.assign(location.pathname + location.search)
}

/** Stores a copy that this browser owns, and goes to it. */
export async function openCopy(original: Original, title?: string): Promise<void> {
  await copyBoard(browserStore, original, title).then((fragment) => (location.hash = fragment), showFailure)
}
