import { equalityDeep } from 'lib0/function'
import type { Board } from './board'
import { recordOf } from './document/record'
import type { Stamp } from './document/stamps'
import { kindOf } from './kinds'
import { newId } from './new-id'
import { asChosen } from './placement'
import { isPlaced, type Shape } from './shape'

/** Shapes that one person deleted at about one time. */
export interface DeletedTogether {
  readonly key: string
  /** Undefined if that was not recorded. */
  readonly by: Stamp | undefined
  readonly shapes: readonly Shape[]
}

/** How a board differs from one of its versions. */
export interface Differences {
  /** As the version has them. */
  readonly missing: readonly Shape[]
  readonly changed: readonly Shape[]
  /** As the board has them. A roll-back removes these. */
  readonly added: readonly Shape[]
}

const isPartOf = ({ slot, frame }: Shape, ids: ReadonlySet<string>): boolean => !!slot && ids.has(frame ?? '')

/** The shapes that a person would choose among: a table stands for its cells. */
export function wholesAmong(shapes: readonly Shape[]): Shape[] {
  const ids = new Set(shapes.map(({ id }) => id))
  return shapes.filter((shape) => !isPartOf(shape, ids))
}

const withParts = (shapes: readonly Shape[], ids: ReadonlySet<string>): Shape[] =>
  shapes.filter((shape) => ids.has(shape.id) || isPartOf(shape, ids))

/** The latest first. A text that was left empty is no loss. */
export function recentlyDeleted(board: Board): DeletedTogether[] {
  const groups = new Map<string, DeletedTogether & { shapes: Shape[] }>()
  for (const shape of wholesAmong(board.deleted()).reverse()) {
    if (kindOf(shape).isBareText && !shape.text.trim() && shape.comments.length === 0) continue
    const by = board.lastChange(shape.id)
    const key = JSON.stringify(by ?? null)
    if (!groups.get(key)?.shapes.push(shape)) groups.set(key, { key, by, shapes: [shape] })
  }
  return [...groups.values()].sort((a, b) => (b.by?.at ?? 0) - (a.by?.at ?? 0))
}

export function bringBackDeleted(board: Board, ids: ReadonlySet<string>): void {
  board.edit((edit) => edit.bringBack(withParts(board.deleted(), ids)))
}

/** Takes deleted shapes out of the document. One that someone has brought back meanwhile stays. */
export function eraseDeleted(board: Board, ids: ReadonlySet<string>): void {
  const gone = withParts(board.deleted(), ids).map(({ id }) => id)
  if (gone.length === 0) return
  board.edit(
    (edit) => {
      edit.erase(gone)
      // A new value has the server's copy rewritten, whose earlier envelopes still hold the words.
      edit.setEntry('meta', 'erased', newId())
    },
    { isUndoable: false },
  )
}

/** Gives a way to compare the board with a version, which is cheap to repeat as the board changes. */
export function comparing(board: Board, version: Pick<Board, 'all' | 'get'>): () => Differences {
  const verdicts = new WeakMap<Shape, boolean>()
  function isChanged(earlier: Shape): boolean {
    const now = board.get(earlier.id)
    if (!now) return false
    // A cell has not changed because a row above it has.
    const place = isPlaced(now) && { x: now.x, y: now.y }
    const verdict =
      verdicts.get(now) ??
      !equalityDeep(recordOf(asChosen(now)), recordOf({ ...asChosen(earlier), ...place }))
    verdicts.set(now, verdict)
    return verdict
  }
  return () => ({
    missing: version.all().filter(({ id }) => !board.get(id)),
    changed: version.all().filter(isChanged),
    added: board.all().filter(({ id }) => !version.get(id)),
  })
}

/** Makes some shapes what they were in a version, as one undo step, and touches no other. */
export function bringBackFrom(
  board: Board,
  version: Pick<Board, 'all'>,
  ids: ReadonlySet<string>,
  pause: (share: number) => Promise<unknown>,
): Promise<void> {
  // A table that is gone comes with its cells, and a cell cannot do without its table.
  const tables = version.all().flatMap(({ id, slot, frame }) => (slot && frame && ids.has(id) ? frame : []))
  const gone = new Set([...ids, ...tables].filter((id) => !board.get(id)))
  const isLeftOut = (frame: string | null): boolean => frame !== null && !gone.has(frame) && !board.get(frame)
  const shapes = version
    .all()
    .filter((shape) => ids.has(shape.id) || gone.has(shape.id) || isPartOf(shape, gone))
    .map((shape) => (isLeftOut(shape.frame) ? { ...shape, frame: null } : shape))
  return board.editInBatches(shapes, (edit, batch) => edit.revert(batch), pause)
}

/** Makes the board show what it once did, as one undo step. The shapes go back to front. */
export async function restoreShapes(
  board: Board,
  shapes: readonly Shape[],
  pause: (share: number) => Promise<unknown>,
): Promise<void> {
  board.requireLead()
  board.peek()
  const [kept, mergeKey] = [new Set(shapes.map(({ id }) => id)), Symbol()]
  board.edit(
    (edit) => {
      board.largeEdits.noteRollBack()
      edit.remove(board.all().flatMap(({ id }) => (kept.has(id) ? [] : id)))
    },
    { mergeKey },
  )
  await board.editInBatches(shapes, (edit, batch) => edit.revert(batch), pause, mergeKey)
}
