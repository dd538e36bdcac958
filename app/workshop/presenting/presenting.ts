import { computed, type ReadableAtom } from 'nanostores'
import type { Access } from '../../core/access/keys'
import type { Editor } from '../../editor/editor'
import { followRights } from '../guest-mode'
import type { RoomState, RoomStatePort } from '../room-state'
import { Following } from './following'
import { Hands } from './hands'
import { Pause } from './pause'
import { Slides } from './slides'
import { Timer } from './timer'

export interface Room extends Pick<RoomStatePort, 'companions'> {
  readonly subject: string
  readonly channel: string
  readonly access: ReadableAtom<Pick<Access, 'role'>>
}

/** All that steers a room's attention. */
export interface Presenting {
  readonly roomState: RoomState
  readonly timer: Timer
  readonly slides: Slides
  readonly following: Following
  readonly pause: Pause
  readonly hands: Hands
}

export function createPresenting(editor: Editor, room: Room, roomState: RoomState): Presenting {
  const { subject, companions, access } = room
  editor.toolOverlay.listen(({ isPointing }) => roomState.own.setKey('isPointing', isPointing))
  const pause = new Pause(editor, roomState, () => ({ subject, role: access.get().role }))
  const slides = new Slides(editor, roomState, pause)
  // Nobody would follow a guest's slides, which may be from before the workshop or a reload.
  computed([editor.board.isGuest, slides.current], (isGuest, slide) => isGuest && !!slide).listen(
    (isVoid) => isVoid && slides.stop(),
  )
  followRights(editor)
  return {
    roomState,
    timer: new Timer(roomState, subject),
    slides,
    following: new Following(editor, roomState, companions, () => room.channel),
    pause,
    hands: new Hands(roomState),
  }
}
