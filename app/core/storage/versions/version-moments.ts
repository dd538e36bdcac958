import type { Board } from '../../board/board'
import { compareDepth, type Shape } from '../../board/shape'
import type { ShapeChange } from '../../board/shape-index'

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
  return deleted >= Math.min(Math.max(10, (deleted + left) / 10), 100, left)
}

/** The board with some changes taken back, and some shapes put back. Shapes never change, so this is cheap. */
function shapesBefore(board: Board, changes: readonly ShapeChange[], deleted: Iterable<Shape> = []): Shape[] {
  const shapes = new Map<string, Shape>()
  for (const group of [deleted, board.all()]) for (const shape of group) shapes.set(shape.id, shape)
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
  keep: (shapes: readonly Shape[], reason: 'automatic' | 'deletion') => void,
): () => void {
  let keptAt = -Infinity
  let burst: Burst | null = null
  let changes: readonly ShapeChange[] = []

  const consider = (isLocal: boolean): void => {
    const deleted = changes.flatMap(({ before, after }) => (before && !after ? before : []))
    const isMoreThanDeletion = deleted.length === 0 || changes.some(({ before }) => !before)
    if (burst && (now() - burst.lastAt > BURST_MILLISECONDS || (burst.isKept && isMoreThanDeletion)))
      burst = null
    for (const { after } of changes) if (after) burst?.deleted.delete(after.id)
    if (deleted.length > 0) {
      burst ??= { deleted: new Map(), lastAt: 0, isKept: false }
      burst.lastAt = now()
      for (const shape of deleted) burst.deleted.set(shape.id, shape)
      if (!burst.isKept && isLarge(burst.deleted.size, board.size, isLocal)) {
        burst.isKept = true
        keptAt = now()
        keep(shapesBefore(board, changes, burst.deleted.values()), 'deletion')
      }
    }
    if (now() - keptAt < INTERVAL_MILLISECONDS) return
    keptAt = now()
    const shapes = shapesBefore(board, changes)
    if (shapes.length > 0) keep(shapes, 'automatic')
  }

  // A board also reports changes when a font arrives. Only those within a transaction are edits.
  const begin = (): void => void (changes = [])
  const end = (_update: unknown, _origin: unknown, _doc: unknown, { local }: { local: boolean }): void => {
    if (changes.length > 0) consider(local)
    changes = []
  }
  const stopListening = board.onChange((latest) => (changes = latest))
  board.doc.on('beforeTransaction', begin)
  board.doc.on('update', end)
  return () => {
    stopListening()
    board.doc.off('beforeTransaction', begin)
    board.doc.off('update', end)
  }
}
