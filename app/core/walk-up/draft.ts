import * as Y from 'yjs'
import { Board } from '../board/board'
import type { OpenBoard } from '../open-board'
import { aheadOf, applyAsOwn, followingCopy } from '../yjs/copies'
import { nextClock } from '../yjs/items'

/**
 * The copy of a team's board that visitors draw on. It follows the board, and is shown to whoever is there, but
 * nothing of it is stored or reaches the board's document. So a new page starts with no trace of earlier visits.
 * Once a colleague has taken the visit in, by editing during it, the rest of it goes into the document too.
 */
export class Draft {
  readonly board: Board
  private isTakenIn = false
  private isUsed: boolean

  /** `interrupted` is what `unsaved` gave before a reload. */
  constructor(
    private readonly opened: Pick<OpenBoard, 'board' | 'membership' | 'device'>,
    interrupted?: Uint8Array,
  ) {
    const { board: teams, membership, device } = opened
    const doc = followingCopy(teams.doc)
    if (interrupted) Y.applyUpdate(doc, interrupted)
    this.isUsed = !!interrupted
    this.board = new Board(doc, teams)
    teams.restriction.subscribe((restriction) => {
      // A pause is put on the board that is shown, and the other restrictions never end.
      if (restriction) this.board.restrict(restriction, true)
    })
    doc.on('update', (update, _origin, _doc, { local }) => {
      if (!local) return
      this.isUsed = true
      if (this.isTakenIn) applyAsOwn(teams.doc, update)
      else membership.seat.get().session.room?.drafts.send(update)
    })
    membership.seat.subscribe(({ session }) => {
      void session.loadRoom().then(() => session.room?.drafts.offer(() => this.unsaved()))
    })
    const check = (): void => {
      const hasTraces = [...teams.doc.getMap('visits').keys()].some((key) =>
        key.startsWith(`${device.subject} `),
      )
      if (hasTraces || nextClock(teams.doc, doc.clientID) > 0) this.takeIn()
    }
    teams.doc.on('update', check)
    check()
  }

  /** What visitors have done that is not in the document, or null. */
  unsaved(): Uint8Array | null {
    return this.isUsed && !this.isTakenIn ? aheadOf(this.opened.board.doc, this.board.doc) : null
  }

  /** Part of a visit is in the document, so its reset has to be there too. */
  takeIn(): void {
    const update = this.unsaved()
    this.isTakenIn = true
    if (update) applyAsOwn(this.opened.board.doc, update)
  }
}
