import { atom, computed, type ReadableAtom } from 'nanostores'
import type { Editor } from '../../editor/editor'
import type { Presenting } from '../presenting/presenting'
import { breakoutsOf, type Person } from './breakouts'

/** Keeps the person here in a group while the room is split, and takes their view to its frame. */
export class OwnGroup {
  /** Null until the frame is on this device. */
  readonly frame = atom<string | null>(null)
  private arrivedAt = 0

  constructor(
    private readonly editor: Pick<Editor, 'board'>,
    private readonly presenting: Pick<Presenting, 'following' | 'roomState'>,
    self: () => Person,
    /** A stored copy may show groups that have ended, or lack a place that was given meanwhile. */
    isCaughtUp: ReadableAtom<boolean>,
  ) {
    const { board } = editor
    const breakouts = breakoutsOf(board)
    let place = ''
    const update = (): void => {
      if (isCaughtUp.get()) breakouts.join(self())
      const round = breakouts.current.get()
      const frame = board.get(round?.groups.get(self().subject) ?? '')?.id ?? null
      this.frame.set(frame)
      if (place === `${round?.id} ${frame}`) return
      place = `${round?.id} ${frame}`
      this.arrivedAt = presenting.roomState.now()
      this.goThere()
    }
    // Not within the transaction that brings the news, whose shapes the board has yet to read.
    const soon = (): void => queueMicrotask(update)
    for (const store of [breakouts.current, isCaughtUp, board.isGuest]) store.listen(soon)
    board.onChange((changes) => {
      const frames = breakouts.current.get()?.frames
      if (frames && changes.some(({ before, after }) => !before !== !after)) soon()
    })
    soon()
    // A latecomer hears of the slides only now, and belongs with their group all the same.
    const { presenter } = presenting.following
    computed(presenter, (one) => one?.id).listen(() => {
      const { shown, offset = 0 } = presenter.get() ?? {}
      if (shown?.slide && shown.slide.since + offset < this.arrivedAt) this.goThere()
    })
  }

  goThere(): void {
    const frame = this.editor.board.get(this.frame.get() ?? '')
    if (frame) this.presenting.following.visit(frame)
  }
}
