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

const KEEP_MILLISECONDS = 2000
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
  private isCountDue = false
  private readonly counting: Alarm
  private readonly keeping: Alarm

  constructor(
    private readonly board: Board,
    private readonly ports: UnseenPorts,
  ) {
    this.me = ports.me
    this.seen = atom(ports.read())
    this.people = atom(new People(board.traces, ports.me.get()))
    this.standingOf = computed([this.seen, this.people], commentReader)
    this.counting = new Alarm(ports.clock, this.count)
    this.keeping = new Alarm(ports.clock, this.keep)
    board.doc.on('afterTransaction', this.follow)
    for (const store of [ports.me, ports.isOnScreen]) store.listen(() => this.count())
    ports.isSettled.listen(() => (this.isCountDue ? this.count() : this.keep()))
    this.count()
  }

  /** Takes writes as seen: by default, all that the board has. */
  markSeen(writes: readonly ItemRange[] = allWrites(this.board.doc)): void {
    if (writes.length === 0) return
    this.seen.set(withWrites(this.seen.get(), writes))
    this.count()
  }

  markRead(comments: readonly Comment[]): void {
    const standingOf = this.standingOf.get()
    const ids = comments.flatMap((comment) => (standingOf(comment) === 'read' ? [] : comment.id))
    if (ids.length === 0) return
    this.seen.set({ ...this.seen.get(), comments: [...this.seen.get().comments, ...ids] })
    this.keep()
  }

  /** Stores what has been seen, along with what other tabs have. */
  readonly keep = (): void => {
    const { board, ports } = this
    let seen = this.allSeen()
    const isCaughtUp = this.changes.get().length === 0 && !this.isCountDue
    if (isCaughtUp && ports.isOnScreen.get() && (seen.writes || ports.isSettled.get()))
      seen = { ...withWrites(seen, allWrites(board.doc)), at: Date.now() }
    // A board that has never held anything is not listed, so nothing would ever clear this away.
    if (seen.writes?.length || seen.comments.length > 0) ports.write(seen)
    this.watched = []
    this.seen.set(seen)
    this.people.set(new People(board.traces, ports.me.get()))
  }

  private readonly count = (): void => {
    const { board, ports } = this
    board.pace.catchUp()
    const startedAt = ports.clock.now()
    const changes = unseenChanges(board, this.allSeen(), ports.me.get())
    this.isCountDue = false
    if (changes.length + this.changes.get().length > 0) this.changes.set(changes)
    this.keep()
    this.rest = Math.max(LEAST_REST_MILLISECONDS, REST_PER_WORK * (ports.clock.now() - startedAt))
  }

  private allSeen(): Seen {
    const seen = mergeSeen(this.seen.get(), this.ports.read())
    return seen.writes ? withWrites(seen, this.watched) : seen
  }

  /** Only news is counted, so that work in a shared room never waits for that. */
  private readonly follow = (transaction: Y.Transaction): void => {
    const { board, ports } = this
    for (const range of writesOf(transaction)) {
      const stamp = board.traces.stamps.of(range)
      const isWatched =
        transaction.local ||
        (stamp && (isBy(stamp, ports.me.get()) || (ports.isOnScreen.get() && ports.isLive(stamp))))
      if (isWatched) this.watched.push(range)
      else this.isCountDue = true
    }
    if (this.isCountDue) this.counting.ensure(this.rest)
    else if (this.watched.length > 0) this.keeping.ensure(KEEP_MILLISECONDS)
  }
}
