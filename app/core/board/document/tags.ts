import type * as Y from 'yjs'
import { LIMITS } from '../shape'
import { between, isName } from './field'
import type { Journal } from './journal'
import { ShapeEntries } from './shape-entries'

const OFF = 0
const isTurn = between(OFF, Number.MAX_SAFE_INTEGER)

/** Each tag that is put on a note or taken off has an entry, so that changes to different tags all survive. */
export class Tags {
  /** Holds a tag's turn, by which tags are ordered. */
  readonly entries: ShapeEntries

  constructor(
    doc: Y.Doc,
    private readonly journal: Journal,
    private readonly madeWith: (id: string) => readonly string[],
  ) {
    this.entries = new ShapeEntries(doc.getMap('tagged'))
  }

  /** Tags that a merge has put past the limit wait until there is room. */
  read(id: string): string[] {
    return [...this.turns(id)]
      .filter(([, turn]) => turn !== OFF)
      .sort((a, b) => a[1] - b[1])
      .slice(0, LIMITS.tags)
      .map(([tag]) => tag)
  }

  /** Writes only the tags that are new, gone or out of order. */
  write(id: string, tags: readonly string[]): void {
    const turns = this.turns(id)
    for (const tag of this.read(id)) if (!tags.includes(tag)) this.set(id, tag, OFF)
    let last = OFF
    for (const tag of new Set(tags)) {
      const turn = turns.get(tag) ?? OFF
      last = Math.max(turn, last + 1)
      if (last !== turn) this.set(id, tag, last)
    }
  }

  /** Undo writes the earlier turn out, since a shape that was brought back meanwhile is made with its later tags. */
  private set(id: string, tag: string, turn: number): void {
    const [key, before] = [this.entries.keyFor(id, tag), this.turns(id).get(tag) ?? OFF]
    this.entries.map.set(key, turn)
    this.journal.record(id, () => this.entries.map.get(key) === turn && this.set(id, tag, before))
  }

  private turns(id: string): Map<string, number> {
    const turns = new Map(this.madeWith(id).map((tag, index) => [tag, index + 1]))
    for (const key of this.entries.keysOf(id)) {
      const [tag, turn] = [this.entries.nameIn(key), this.entries.map.get(key)]
      if (isName(tag) && isTurn(turn)) turns.set(tag, turn as number)
    }
    return turns
  }
}
