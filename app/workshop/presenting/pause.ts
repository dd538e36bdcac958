import { atom, computed, type ReadableAtom } from 'nanostores'
import type { Editor } from '../../editor/editor'
import { TOOLS } from '../../editor/tools'
import { type ToolId } from '../../editor/tool-ids'
import type { Participant, RoomState } from '../room-state'

/** A request to put the pens down. It lasts only while whoever made it is here, so a room is never left stuck. */
export class Pause {
  readonly isMine = atom(false)
  readonly holder: ReadableAtom<Participant | undefined>

  constructor(
    {
      board,
      pointers,
      text,
      tool,
      selection,
    }: Pick<Editor, 'board' | 'pointers' | 'text' | 'tool' | 'selection'>,
    roomState: RoomState,
    self: { readonly subject: string; isOwner(): boolean },
  ) {
    this.holder = computed(roomState.others, (others) => others.find(({ shown }) => shown.pauses))
    this.isMine.listen((isMine) => roomState.own.setKey('pauses', isMine || undefined))
    const applies = computed(
      [this.holder, this.isMine],
      (holder, isMine) => !!holder && holder.subject !== self.subject && !isMine && !self.isOwner(),
    )
    let putDown: ToolId | undefined
    applies.subscribe((isPaused) => {
      if (isPaused) {
        // What was under way is kept as far as it got.
        pointers.interrupt()
        text.finish()
        selection.cropping.set(null)
        putDown = tool.get()
      }
      board.restrict('paused', isPaused)
      if (putDown && TOOLS[putDown].role !== 'looks') tool.set(isPaused ? 'hand' : putDown)
    })
  }
}
