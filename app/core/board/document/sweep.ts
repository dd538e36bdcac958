import type { ShapeStore } from './shape-store'

const DAY = 24 * 3600_000
/** A deleted shape stays in the document this long, in case someone who is offline has written in it. */
export const DELETED_KEPT_MILLISECONDS = 30 * DAY
/** Of those without words, such as strokes, only the latest are kept. */
export const MAX_WORDLESS_KEPT = 1000

/** The origin of a sweep's transaction. It erases what anyone deleted, so it is not the work of the person here. */
export const SWEEPING = Symbol()

/** The present, as far as three days of work on the board bear it out. One wrong clock must not age everything. */
function attestedTime(store: ShapeStore, now: number): number {
  const days = [...new Set(store.stamps.times().map((at) => Math.floor(at / DAY)))].sort((a, b) => b - a)
  return Math.min(now, ((days[2] ?? -Infinity) + 1) * DAY)
}

/** Erases deleted shapes that have had their time, or all of them if `now` is null. `isShown` spares one. */
export function sweep(store: ShapeStore, now: number | null, isShown: (id: string) => boolean): void {
  const dated = [...store.deletions.all()].map((deletion) => ({
    deletion,
    at: store.stamps.of(deletion.item)?.at ?? 0,
  }))
  if (dated.length === 0) return
  const expiredBefore = now === null ? Infinity : attestedTime(store, now) - DELETED_KEPT_MILLISECONDS
  const hasWords = (id: string): boolean =>
    store.texts.pieces(id).some(({ isShown }) => isShown) || store.threads.read(id).length > 0
  const kept = new Set<string>()
  let wordless = 0
  for (const { deletion, at } of dated.sort(
    (a, b) => b.at - a.at || b.deletion.item.clock - a.deletion.item.clock,
  )) {
    let isNeeded = false
    for (const id of deletion.shapes) {
      // A deletion can arrive ahead of its shape.
      isNeeded ||= !store.hasHeld(id)
      if (isShown(id) || !store.isDeleted(id)) continue
      const isKept =
        kept.has(id) ||
        (at >= expiredBefore && (hasWords(id) || (store.holds(id) && wordless++ < MAX_WORDLESS_KEPT)))
      if (isKept) kept.add(id)
      else store.erase(id)
      isNeeded ||= isKept
    }
    if (!isNeeded) store.deletions.drop(deletion)
  }
}
