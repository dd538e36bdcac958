import type { ReadableAtom } from 'nanostores'
import type { Access } from '../../core/access/keys'
import type { Editor } from '../../editor/editor'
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
  return {
    roomState,
    timer: new Timer(roomState, subject),
    slides: new Slides(editor, roomState, pause),
    following: new Following(editor, roomState, companions, () => room.channel),
    pause,
    hands: new Hands(roomState),
  }
}
