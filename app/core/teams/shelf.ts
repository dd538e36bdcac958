import type * as v from 'valibot'
import type * as Y from 'yjs'
import { pack, unpack } from '../../../signaling/protocol/wire'
import type { Board } from '../board/board'

/**
 * A team's entries of one sort, by id. Each is written whole, so of two writes to one id, one wins. An editor can
 * write any bytes: an entry that does not fit the schema is skipped and kept.
 */
export class Shelf<Value extends object> {
  private readonly map: Y.Map<unknown>
  /** An entry is the same object until it is written again, so that checks of it can be remembered. */
  private readonly read = new WeakMap<Uint8Array, Value | null>()

  constructor(
    private readonly board: Board,
    name: string,
    private readonly schema: v.GenericSchema<unknown, Value>,
  ) {
    this.map = board.doc.getMap(`team ${name}`)
  }

  get(id: string): Value | undefined {
    const stored = this.map.get(id)
    if (!(stored instanceof Uint8Array)) return undefined
    if (!this.read.has(stored)) this.read.set(stored, unpack(this.schema, stored))
    return this.read.get(stored) ?? undefined
  }

  all(): Map<string, Value> {
    const all = new Map<string, Value>()
    for (const id of this.map.keys()) {
      const value = this.get(id)
      if (value) all.set(id, value)
    }
    return all
  }

  /** Throws for a viewer, and for a value that could not be read back. */
  set(id: string, value: Value): void {
    const packed = pack(value)
    if (!unpack(this.schema, packed)) throw new Error(`The entry ${id} does not fit its shelf.`)
    this.board.edit(() => this.map.set(id, packed), { isUndoable: false })
  }

  delete(id: string): void {
    this.board.edit(() => this.map.delete(id), { isUndoable: false })
  }
}
