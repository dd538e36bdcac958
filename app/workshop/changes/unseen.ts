import { atom, computed, type ReadableAtom } from 'nanostores'
import type * as Y from 'yjs'
import { Alarm, type Clock } from '../../../signaling/platform/clock'
import type { Board } from '../../core/board/board'
import type { Stamp } from '../../core/board/document/stamps'
import type { Comment } from '../../core/board/shape'
import type { Change } from '../../core/changes/changes'
import { commentReader, unseenChanges, type Standing } from '../../core/changes/news'
import { isBy, People, type Me } from '../../core/changes/people'
import { mergeSeen, withWrites, type Seen } from '../../core/changes/seen'
import type { ItemRange } from '../../core/yjs/items'
import { allWrites, writesOf } from '../../core/yjs/writes'

export interface UnseenPorts {
  readonly clock: Clock
  readonly me: ReadableAtom<Me>
  readonly isOnScreen: ReadableAtom<boolean>
  /** The board is here, and no more of it is known to be on its way. */
  readonly isSettled: ReadableAtom<boolean>
  /** Whether a change that has just come was made before this person's eyes. */
  isLive(stamp: Stamp): boolean
  read(): Seen
  write(seen: Seen): void
}

const LEAST_REST_MILLISECONDS = 300
/** Much news is counted less often, so that it takes only a small share of the time. */
const REST_PER_WORK = 20

/** Keeps count of what this person has yet to see on the board that they have open. */
export class Unseen {
  readonly seen
  readonly changes = atom<readonly Change[]>([])
  readonly me: ReadableAtom<Me>
  readonly people
  readonly standingOf: ReadableAtom<(comment: Comment) => Standing>
  private watched: ItemRange[] = []
  private rest = LEAST_REST_MILLISECONDS
  private readonly due: Alarm

  constructor(
    private readonly board: Board,
    private readonly ports: UnseenPorts,
  ) {
    this.me = ports.me
    this.seen = atom(ports.read())
    this.people = atom(new People(board.traces, ports.me.get()))
    this.standingOf = computed([this.seen, this.people], commentReader)
    this.due = new Alarm(ports.clock, this.count)
    board.doc.on('afterTransaction', this.follow)
    for (const store of [ports.me, ports.isOnScreen, ports.isSettled]) store.listen(() => this.count())
    this.count()
  }

  /** Takes writes as seen: by default, all that the board has. */
  markSeen(writes: readonly ItemRange[] = allWrites(this.board.doc)): void {
    this.seen.set(withWrites(this.seen.get(), writes))
    this.count()
  }

  markRead(comments: readonly Comment[]): void {
    const standingOf = this.standingOf.get()
    const ids = comments.flatMap((comment) => (standingOf(comment) === 'read' ? [] : comment.id))
    if (ids.length === 0) return
    this.seen.set({ ...this.seen.get(), comments: [...this.seen.get().comments, ...ids] })
    this.count()
  }

  /** Brings the count up to date, and stores what has been seen. */
  readonly count = (): void => {
    const { board, ports } = this
    const [startedAt, me, stored] = [ports.clock.now(), ports.me.get(), ports.read()]
    let seen = mergeSeen(this.seen.get(), stored)
    if (seen.writes) seen = withWrites(seen, this.watched)
    this.watched = []
    const changes = unseenChanges(board.doc, board.traces, seen, me)
    if (changes.length === 0 && ports.isOnScreen.get() && (seen.writes || ports.isSettled.get()))
      seen = { ...withWrites(seen, allWrites(board.doc)), at: Date.now() }
    // A board that has never held anything is not listed, so nothing would ever clear this away.
    if (seen.writes?.length || seen.comments.length > 0) ports.write(seen)
    this.seen.set(seen)
    this.people.set(new People(board.traces, me))
    if (changes.length + this.changes.get().length > 0) this.changes.set(changes)
    this.rest = Math.max(LEAST_REST_MILLISECONDS, REST_PER_WORK * (ports.clock.now() - startedAt))
  }

  private readonly follow = (transaction: Y.Transaction): void => {
    const { board, ports } = this
    if (transaction.changed.size === 0) return
    for (const range of writesOf(transaction)) {
      const stamp = board.traces.stamps.of(range)
      if (stamp && (isBy(stamp, ports.me.get()) || (ports.isOnScreen.get() && ports.isLive(stamp))))
        this.watched.push(range)
    }
    this.due.ensure(this.rest)
  }
}
