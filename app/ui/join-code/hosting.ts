import { atom } from 'nanostores'
import { browserDoorPorts } from '../../browser/network/join-code-ports'
import { Doorkeeper } from '../../core/sync/join-code/doorkeeper'
import { show } from '../chrome/slots'
import type { Sharing } from '../sharing/sharing'
import KnockNotice from './KnockNotice.svelte'

/** Which link the invitation's QR code holds. It outlasts the invitation, so that the other never flashes up. */
export const qrGives = atom<'edit' | 'view'>('edit')

/** A page has one board, and so one door. It stays open for latecomers after the invitation has been put away. */
let keeper: Doorkeeper | undefined

export function openDoor(sharing: Sharing): Doorkeeper {
  if (!keeper) {
    const made = (keeper = new Doorkeeper(browserDoorPorts, () => sharing.access.get()))
    show('notices', KnockNotice, { keeper, sharing })
    // Whoever a reset has just removed has seen the code.
    sharing.access.listen((access, before) => access.room !== before?.room && made.close())
    sharing.isOut.listen(() => made.close())
  }
  if (keeper.state.get().name === 'closed') keeper.open()
  return keeper
}
