import type * as Y from 'yjs'
import type { Board } from '../../board/board'
import { beginsLargeEdit, beginsRollBack } from '../../board/document/large-edits'
import { compareDepth, type Shape } from '../../board/shape'
import type { ShapeChange } from '../../board/shape-index'
import type { Version } from '../board-database'

const INTERVAL_MILLISECONDS = 5 * 60_000
/** Deletions this close together count as one, so that a board erased piece by piece is kept too. */
const BURST_MILLISECONDS = 60_000

/** Deletions in quick succession. `isKept` says that a version already holds all that it could take. */
interface Burst {
  readonly deleted: Map<string, Shape>
  lastAt: number
  isKept: boolean
}

function isLarge(deleted: number, left: number, isLocal: boolean): boolean {
  // Someone who takes back their first stroke has not wiped a board.
  if (isLocal && deleted < 3) return false
  const all = deleted + left
  return deleted >= Math.min(Math.max(3, all / 4), Math.max(10, all / 10), 100, left)
}

/** The board with some changes taken back, and some shapes put back. Shapes never change, so this is cheap. */
function shapesBefore(board: Board, changes: readonly ShapeChange[], deleted: Iterable<Shape> = []): Shape[] {
  const shapes = new Map<string, Shape>()
  for (const group of [deleted, board.withheld.values(), board.all()])
    for (const shape of group) shapes.set(shape.id, shape)
  for (const { before, after } of changes) {
    if (before) shapes.set(before.id, before)
    else if (after) shapes.delete(after.id)
  }
  return [...shapes.values()].sort(compareDepth)
}

/** Calls `keep` with the board as it was just before each change that deserves a version. Returns a stop. */
export function watchForVersions(
  board: Board,
  now: () => number,
  keep: (shapes: readonly Shape[], reason: Version['reason']) => void,
): () => void {
  let keptAt = -Infinity
  let burst: Burst | null = null

  const keepBefore = (reason: Version['reason'], changes: readonly ShapeChange[]): void => {
    keptAt = now()
    const shapes = shapesBefore(board, changes)
    if (shapes.length > 0) keep(shapes, reason)
  }

  const consider = (transaction: Y.Transaction, changes: readonly ShapeChange[]): void => {
    const deleted = changes.flatMap(({ before, after }) =>
      before && !after && !board.withheld.has(before.id) ? before : [],
    )
    const isMoreThanDeletion = deleted.length === 0 || changes.some(({ before }) => !before)
    if (burst && (now() - burst.lastAt > BURST_MILLISECONDS || (burst.isKept && isMoreThanDeletion)))
      burst = null
    for (const { after } of changes) if (after) burst?.deleted.delete(after.id)
    if (deleted.length > 0) {
      burst ??= { deleted: new Map(), lastAt: 0, isKept: false }
      burst.lastAt = now()
      for (const shape of deleted) burst.deleted.set(shape.id, shape)
      if (!burst.isKept && isLarge(burst.deleted.size, board.size, transaction.local)) {
        burst.isKept = true
        keptAt = now()
        keep(shapesBefore(board, changes, burst.deleted.values()), 'deletion')
      }
    }
    // If a large rearrangement is cut short, this version is the way back.
    const isRisky = transaction.local && beginsLargeEdit(transaction) && changes.some(({ before }) => before)
    if (now() - keptAt >= (isRisky ? BURST_MILLISECONDS : INTERVAL_MILLISECONDS))
      keepBefore('automatic', changes)
  }

  return board.onTransaction((transaction, changes) => {
    if (beginsRollBack(transaction)) {
      burst = null
      keepBefore('restore', changes)
    } else if (changes.length > 0) consider(transaction, changes)
  })
}
