import type { ReadableAtom } from 'nanostores'
import type { Access } from '../../access/keys'
import type { Editor } from '../../editor/editor'
import type { Signs, SignPort } from '../signs'
import { Following } from './following'
import { Hands } from './hands'
import { Pause } from './pause'
import { Slides } from './slides'
import { Timer } from './timer'

export interface Room extends Pick<SignPort, 'companions'> {
  readonly subject: string
  readonly channel: string
  readonly access: ReadableAtom<Pick<Access, 'role'>>
}

/** All that steers a room's attention. */
export interface Leading {
  readonly signs: Signs
  readonly timer: Timer
  readonly slides: Slides
  readonly following: Following
  readonly pause: Pause
  readonly hands: Hands
}

export function createLeading(editor: Editor, room: Room, signs: Signs): Leading {
  const { subject, companions, access } = room
  editor.sketch.listen(({ isPointing }) => signs.own.setKey('isPointing', isPointing))
  return {
    signs,
    timer: new Timer(signs, subject),
    slides: new Slides(editor, signs),
    following: new Following(editor, signs, companions, () => room.channel),
    pause: new Pause(editor, signs, { subject, isOwner: () => access.get().role === 'owner' }),
    hands: new Hands(signs),
  }
}
