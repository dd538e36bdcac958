import { browserStore } from '../../browser/storage/store'
import { copyBoard, type Original } from '../../core/storage/library/copy-board'
import { showFailure } from './failure'

/** The address of Home, or of a place in it. The server sees it, so a place's id must hold no name or key. */
export const homeAddress = (place?: string): string => `./?boards${place ? `=${place}` : ''}`

export function openNewBoard(): void {
  location.assign('new')
}

/** Stores a copy that this browser owns, and goes to it. */
export async function openCopy(original: Original, title?: string): Promise<void> {
  await copyBoard(browserStore, original, title).then((fragment) => (location.hash = fragment), showFailure)
}
