import { overlaps, unionOf } from '../../core/board/geometry/bounds'
import type { ShapeChange } from '../../core/board/shape-index'
import type { Parts } from '../parts'

/** Undoes or redoes, and shows where: a change off screen would look like no change at all. */
export function travel(
  { board, view, selection, tool }: Pick<Parts, 'board' | 'view' | 'selection' | 'tool'>,
  way: 'undo' | 'redo',
): void {
  let changes: readonly ShapeChange[] = []
  const stop = board.onChange((made) => (changes = made))
  board.pace.gradually(() => board.history[way]())
  board.pace.whenShown(() => {
    stop()
    const restored = changes.flatMap(({ before, after }) => (!before && after && !after.locked ? after : []))
    if (restored.length > 0 && tool.get() === 'select') selection.set(restored)
    const affected = changes.flatMap(({ before, after }) => after ?? before ?? [])
    const [bounds, onScreen] = [unionOf(affected), view.freeBounds()]
    if (bounds && !affected.some((shape) => overlaps(shape, onScreen))) view.reveal(bounds)
  })
}
