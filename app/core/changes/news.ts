import type * as Y from 'yjs'
import { ShapeStore } from '../board/document/shape-store'
import type { Comment } from '../board/shape'
import type { ItemRange } from '../yjs/items'
import { allWrites } from '../yjs/writes'
import { changesIn, type Change, type Source } from './changes'
import { mentionsIn } from './mentions'
import { isBy, People, type Me } from './people'
import { rangesWithout, seenWrites, type Seen } from './seen'

/** An unread comment that names this person. */
export interface Mention extends Pick<Comment, 'author' | 'text' | 'at'> {
  readonly shape: string
  readonly comment: string
}

/** What waits for this person on a board. */
export interface News {
  readonly changes: number
  /** Who made them. */
  readonly people: readonly string[]
  /** The latest first. */
  readonly mentions: readonly Mention[]
}

/** `mention` is unread too. */
export type Standing = 'read' | 'unread' | 'mention'

/** To someone who has never had a board before them, nothing in it is a change. */
export const unseenWrites = (doc: Y.Doc, seen: Seen): ItemRange[] =>
  seen.writes ? rangesWithout(allWrites(doc), seenWrites(seen)) : []

export function unseenChanges(source: Source, seen: Seen, me: Me): Change[] {
  return changesIn(source, unseenWrites(source.doc, seen), (stamp) => !isBy(stamp, me))
}

export function makersOf(changes: readonly Change[], people: Readonly<People>): string[] {
  return [...new Set(changes.flatMap(({ by }) => by.map((stamp) => people.nameOf(stamp))))]
}

/** Tells how comments stand for this person. A resolved one calls for nobody, unless it names them. */
export function commentReader(seen: Seen, people: People): (comment: Comment) => Standing {
  const { myNames } = people
  const [read, names] = [new Set(seen.comments), [...myNames, ...people.others()]]
  return ({ id, author, text, resolved }) => {
    if (read.has(id) || myNames.has(author)) return 'read'
    if (mentionsIn(text, names).some(({ name }) => myNames.has(name))) return 'mention'
    return resolved ? 'read' : 'unread'
  }
}

/** For a board that is not open. It lays out no text and reads no setting, so it can run in a worker. */
export function newsOf(doc: Y.Doc, seen: Seen, me: Me, withheld?: Source['withheld']): News {
  const store = new ShapeStore(doc)
  const people = new People(store, me)
  const [changes, standingOf] = [
    unseenChanges({ doc, traces: store, withheld }, seen, me),
    commentReader(seen, people),
  ]
  const mentions = [...store.threads.comments.shapes()]
    .filter((shape) => !store.isDeleted(shape) && !withheld?.has(shape))
    .flatMap((shape) =>
      store.threads
        .read(shape)
        .filter((comment) => standingOf(comment) === 'mention')
        .map(({ id, author, text, at }) => ({ shape, comment: id, author, text, at })),
    )
  return {
    changes: changes.length,
    people: makersOf(changes, people),
    mentions: mentions.sort((a, b) => (b.at ?? 0) - (a.at ?? 0)),
  }
}
