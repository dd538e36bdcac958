import { equalityDeep } from 'lib0/function'
import type { Board } from '../core/board/board'
import { readRecord, recordOf, type ShapeRecord } from '../core/board/document/record'
import { asChosen } from '../core/board/placement'
import type { Shape } from '../core/board/shape'

/** The fields of a shape as they were before a visitor changed them. Null for a shape that a visitor made. */
export type Earlier = ShapeRecord | null

/** Keeps a visit through a reload or a power cut. */
export interface VisitStore {
  readonly found: Iterable<[string, Earlier]>
  write(entries: [string, Earlier][]): void
  clear(): void
}

function changedFields(before: Shape, after: Shape | undefined): ShapeRecord {
  if (!after) return recordOf(before)
  const fields = Object.keys({ ...recordOf(before), ...recordOf(after) }) as (keyof Shape)[]
  const changed = fields.filter((field) => !equalityDeep(before[field], after[field]))
  return Object.fromEntries(changed.map((field) => [field, before[field]]))
}

/** Those of some earlier fields that a shape does not have now. */
function stillChanged(earlier: ShapeRecord, shape: Shape): ShapeRecord {
  return Object.fromEntries(
    Object.entries(earlier).filter(([field, value]) => !equalityDeep(value, shape[field as keyof Shape])),
  )
}

/** What has been done at this screen, so that just that can be taken back, and none of the team's work with it. */
export class Visit {
  private readonly earlier: Map<string, Earlier>

  constructor(
    private readonly board: Board,
    private readonly store: VisitStore,
  ) {
    this.earlier = new Map(store.found)
    board.onChange((changes, local) => {
      if (!local) return
      const entries = changes.flatMap(({ before, after }) =>
        this.note(before && asChosen(before), after && asChosen(after)),
      )
      if (entries.length > 0) store.write(entries)
    })
  }

  get hasChanges(): boolean {
    return this.earlier.size > 0
  }

  takeBack(): void {
    const { board } = this
    const entries = [...this.earlier]
    board.edit((edit) => {
      for (const [id, fields] of entries) {
        if (!fields) continue
        const shape = board.get(id)
        if (shape) edit.update(id, { frame: shape.frame, ...fields })
        // Only a shape that a visitor deleted has its whole record here.
        else edit.revert([readRecord(id, fields)].filter((whole) => whole !== null))
      }
      edit.erase(entries.flatMap(([id, fields]) => (fields ? [] : id)))
    })
    board.history.clear()
    this.earlier.clear()
    this.store.clear()
  }

  private note(before: Shape | undefined, after: Shape | undefined): [string, Earlier][] {
    const { id } = (before ?? after) as Shape
    const known = this.earlier.get(id)
    if (known === null) return []
    let fields: Earlier = null
    if (before) fields = { ...changedFields(before, after), ...known }
    // Undo has brought a deleted shape back, and its whole record would overrule what the team does next.
    else if (known && after) fields = stillChanged(known, after)
    if (fields && known && Object.keys(fields).length === Object.keys(known).length) return []
    this.earlier.set(id, fields)
    return [[id, fields]]
  }
}
