import { atom, type ReadableAtom } from 'nanostores'
import type { Board } from '../board/board'
import { isShared } from '../storage/library/library'
import type { StoredBoard } from '../storage/stored-board'

/** Whether a board is shared, which is what lets it leave this device for the server. */
export interface SharedMark {
  readonly isShared: ReadableAtom<boolean>
  mark(): void
}

export function sharedMarkOf(stored: StoredBoard, board: Board): SharedMark {
  const flag = atom(false)
  stored.record.subscribe((record) => isShared(record) && flag.set(true))
  return {
    isShared: flag,
    mark() {
      if (flag.get()) return
      // Deleted shapes stay in the document for a while, and a discarded draft is not for others to read.
      if (board.isWritable)
        board.edit((edit) => edit.eraseDeleted(), { isUndoable: false, ignoresPause: true })
      flag.set(true)
      void stored.revise((record) => ({
        ...record,
        sharedAt: record.sharedAt ?? Date.now(),
        isUntaken: !record.sharedAt,
      }))
    },
  }
}
