import { atom, type ReadableAtom, type WritableAtom } from 'nanostores'
import type { Board } from '../core/board/board'
import { boxOf } from '../core/board/geometry/bounds'
import { extentOfAll, type TurnedBox } from '../core/board/placement'
import type { Shape } from '../core/board/shape'

/** The selection at one moment. */
export interface Selected {
  /** Keeps its identity for as long as the same shapes are selected. */
  readonly ids: ReadonlySet<string>
  readonly shapes: readonly Shape[]
  /** Turned with a lone shape; upright around several. */
  readonly box: TurnedBox | null
  /** The shape, when there is just one. */
  readonly only: Shape | undefined
  /** The shapes that may be changed. */
  readonly unlocked: readonly Shape[]
}

function boxAround(shapes: readonly Shape[]): TurnedBox | null {
  const [first] = shapes
  if (first && shapes.length === 1) return first
  const extent = extentOfAll(shapes)
  return extent && { ...boxOf(extent), angle: 0 }
}

function selected(board: Board, ids: ReadonlySet<string>, shapes: readonly Shape[]): Selected {
  const only = shapes.length === 1 ? shapes[0] : undefined
  return { ids, shapes, only, box: boxAround(shapes), unlocked: shapes.filter(board.mayChange) }
}

/** The selected shapes, kept in step with the board. */
export class Selection {
  /** The image whose crop the handles change. */
  readonly cropping = atom<string | null>(null)
  private readonly state: WritableAtom<Selected>
  /** The group that was entered with a double click, whose parts can be picked one by one. */
  private enteredGroup: string | null = null

  constructor(private readonly board: Board) {
    this.state = atom(selected(board, new Set(), []))
    board.onChange((changes) => {
      const { ids } = this.now
      if (!changes.some(({ before }) => before && ids.has(before.id))) return
      const shapes = board.getMany(ids)
      if (shapes.length === ids.size) this.state.set(selected(board, ids, shapes))
      else this.set(shapes)
    })
  }

  get current(): ReadableAtom<Selected> {
    return this.state
  }

  get now(): Selected {
    return this.state.get()
  }

  set(picked: readonly Shape[]): void {
    // Read afresh: a colleague may have changed or deleted them since they were picked.
    const shapes = this.board.getMany(new Set(picked.map((shape) => shape.id)))
    const ids = new Set(shapes.map((shape) => shape.id))
    if (ids.size === this.now.ids.size && shapes.every((shape) => this.now.ids.has(shape.id))) return
    const { enteredGroup } = this
    if (enteredGroup && (ids.size === 0 || shapes.some((shape) => !shape.groups.includes(enteredGroup))))
      this.enteredGroup = null
    this.cropping.set(null)
    this.state.set(selected(this.board, ids, shapes))
  }

  setIds(ids: Iterable<string>): void {
    this.set(this.board.getMany(ids))
  }

  clear(): void {
    this.set([])
  }

  /** The group that a shape is picked with, if any. */
  groupOf({ groups }: Shape): string | undefined {
    const depth = this.enteredGroup === null ? -1 : groups.indexOf(this.enteredGroup)
    return depth < 0 ? groups.at(-1) : groups[depth - 1]
  }

  /** The shapes, sorted into the lone shapes and groups that move as one. */
  unitsOf(shapes: readonly Shape[]): Shape[][] {
    const units = new Map<string | Shape, Shape[]>()
    for (const shape of shapes) {
      const key = this.groupOf(shape) ?? shape
      const unit = units.get(key)
      if (unit) unit.push(shape)
      else units.set(key, [shape])
    }
    return [...units.values()]
  }

  /** The shapes with the rest of their groups. */
  withGroups(shapes: readonly Shape[]): Shape[] {
    const groups = new Set(shapes.map((shape) => this.groupOf(shape)))
    const members = [...groups].flatMap((group) => (group === undefined ? [] : this.board.membersOf(group)))
    return [...new Set([...shapes, ...members])]
  }

  /** Goes one level into a shape's group. False if it has none left to enter. */
  enterGroupOf(shape: Shape): boolean {
    const group = this.groupOf(shape)
    if (group === undefined || this.board.membersOf(group).length < 2) return false
    this.enteredGroup = group
    this.set(this.withGroups([shape]))
    return true
  }
}
