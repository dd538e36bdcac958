import type { Board } from './board'
import { expectAsset } from './drawing/pending-assets'
import { nextTask } from './next-task'
import type { Pace } from './pace'
import type { Prepared } from './settled-shapes'
import { afterNextPart } from './text/lazy-part'

/** A change to no more shapes than this is shown at once. */
const MOST_AT_ONCE = 400
const SLICE_MILLISECONDS = 25

interface Backlog {
  readonly show: (prepared: Prepared) => void
  readonly unread: string[]
  readonly prepared: Prepared
  readonly waiting: Set<() => void>
}

/**
 * Spreads a large change over several tasks, so that the page keeps answering. The first writes all of it, the next
 * ones read its shapes back and lay their text out unseen, and the last shows them together.
 */
export class Pacer implements Pace {
  private backlog: Backlog | null = null
  private isAllowed = false

  constructor(
    private readonly board: Pick<Board, 'doc' | 'preparer' | 'remeasure'>,
    /** Whether other people's changes may wait just now. */
    private readonly pacesOthers: () => boolean,
    private readonly mostAtOnce = MOST_AT_ONCE,
  ) {
    // The version that is kept before a deletion needs the shapes as this change left them.
    board.doc.on('beforeTransaction', () => this.prepareUntil(Infinity))
  }

  get isBehind(): boolean {
    return !!this.backlog
  }

  follow(show: (prepared?: Prepared) => void, ids: ReadonlySet<string>, local: boolean): void {
    const mayWait = local ? this.isAllowed : this.pacesOthers()
    this.isAllowed = false
    this.catchUp()
    if (!mayWait || ids.size <= this.mostAtOnce) return show()
    this.backlog = { show, unread: [...ids].reverse(), prepared: new Map(), waiting: new Set() }
    // An export, and whoever waits for a sharp view, waits for this too.
    expectAsset(this.workOff(this.backlog))
  }

  gradually(work: () => unknown): void {
    this.catchUp()
    this.isAllowed = true
    try {
      work()
    } finally {
      this.isAllowed = false
    }
  }

  whenShown(work: () => void): void {
    if (this.backlog) this.backlog.waiting.add(work)
    else work()
  }

  readonly catchUp = (): void => {
    while (this.backlog) this.show(this.backlog)
  }

  private show(backlog: Backlog): void {
    this.backlog = null
    try {
      backlog.show(backlog.prepared)
    } finally {
      for (const work of backlog.waiting) work()
    }
  }

  private async workOff(backlog: Backlog): Promise<false> {
    for (await nextTask(); this.backlog === backlog; await nextTask()) {
      if (backlog.unread.length > 0) this.prepareUntil(performance.now() + SLICE_MILLISECONDS)
      else this.show(backlog)
    }
    return false
  }

  private prepareUntil(time: number): void {
    if (!this.backlog) return
    const { unread, prepared } = this.backlog
    const prepare = this.board.preparer()
    for (let id = unread.pop(); id !== undefined; id = unread.pop()) {
      prepared.set(id, prepare(id))
      if (performance.now() >= time) break
    }
    afterNextPart(this.board.remeasure)
  }
}
