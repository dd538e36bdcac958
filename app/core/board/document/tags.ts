import type * as Y from 'yjs'
import { LIMITS } from '../shape'
import { between, isName } from './field'
import type { Journal } from './journal'
import { ListEntries } from './list-entries'

const OFF = 0
const isTurn = between(OFF, Number.MAX_SAFE_INTEGER)

/** The tags on notes. */
export class Tags {
  /** Holds a tag's turn, by which tags are ordered. */
  readonly entries: ListEntries

  constructor(doc: Y.Doc, journal: Journal, madeWith: (id: string) => readonly string[]) {
    this.entries = new ListEntries(
      doc.getMap('tagged'),
      journal,
      (id) => madeWith(id).map((tag, index) => [tag, index + 1]),
      OFF,
      (tag, turn) => isName(tag) && isTurn(turn),
    )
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
    for (const tag of this.read(id)) if (!tags.includes(tag)) this.entries.set(id, tag, OFF)
    let last = OFF
    for (const tag of new Set(tags)) {
      const turn = turns.get(tag) ?? OFF
      last = Math.max(turn, last + 1)
      if (last !== turn) this.entries.set(id, tag, last)
    }
  }

  private turns(id: string): Map<string, number> {
    return this.entries.itemsOf(id) as Map<string, number>
  }
}
