import { equalityDeep } from 'lib0/function'
import type * as Y from 'yjs'
import { entryItem, type ItemId } from '../../yjs/items'
import { LIMITS, type Comment } from '../shape'
import { between, isBoolean, isId, isName, recordWith, stringUpTo } from './field'
import type { Journal } from './journal'
import type { NamedRoots } from './named-roots'
import { ShapeEntries } from './shape-entries'

export const isComment = recordWith({
  id: isId,
  author: isName,
  text: stringUpTo(LIMITS.commentLength),
  number: between(0, Number.MAX_SAFE_INTEGER),
  resolved: isBoolean,
  at: (at) => at === undefined || between(0, 6e15)(at),
}) as (value: unknown) => value is Comment

interface Entry {
  readonly map: Y.Map<unknown>
  readonly key: string
  readonly comment: Comment
}

const NONE: readonly never[] = []

/** The comments on shapes, each an entry of its own, so that replies made at once all survive. */
export class Threads {
  readonly comments: ShapeEntries

  constructor(
    doc: Y.Doc,
    private readonly roots: NamedRoots,
    private readonly journal: Journal,
  ) {
    this.comments = new ShapeEntries(doc.getMap('comments'))
  }

  /** Oldest first. */
  read(id: string): readonly Comment[] {
    const entries = this.entriesOf(id)
    if (entries.length === 0) return NONE
    return [...new Map(entries.map(({ comment }) => [comment.id, comment])).values()]
      .sort((a, b) => a.number - b.number || (a.id < b.id ? -1 : 1))
      .slice(0, LIMITS.comments)
  }

  items(id: string): ItemId[] {
    return this.entriesOf(id).flatMap(({ map, key }) => entryItem(map, key) ?? [])
  }

  writeAgain(id: string): void {
    for (const { map, key, comment } of this.entriesOf(id)) map.set(key, comment)
  }

  /** Writes only the comments that differ. */
  write(id: string, comments: readonly Comment[]): void {
    const entries = this.entriesOf(id)
    if (entries.length + comments.length === 0) return
    const wanted = new Map(comments.map((comment) => [comment.id, comment]))
    for (const { map, key, comment } of entries)
      if (!equalityDeep(comment, wanted.get(comment.id)))
        this.journal.set(id, map, key, wanted.get(comment.id))
    for (const { comment } of entries) wanted.delete(comment.id)
    for (const [name, comment] of wanted)
      this.journal.set(id, this.comments.map, this.comments.keyFor(id, name), comment)
  }

  private entriesOf(id: string): readonly Entry[] {
    const [old, keys] = [this.roots.thread(id), this.comments.keysOf(id)]
    if (!old && keys.length === 0) return NONE
    const entries = (map: Y.Map<unknown>, names: Iterable<string>): Entry[] =>
      [...names].flatMap((key) => {
        const comment = map.get(key)
        return isComment(comment) ? { map, key, comment } : []
      })
    return [...(old ? entries(old, old.keys()) : []), ...entries(this.comments.map, keys)]
  }
}
