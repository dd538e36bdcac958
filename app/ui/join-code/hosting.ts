import { atom } from 'nanostores'
import { browserJoinCodePorts } from '../../browser/network/join-code-ports'
import { JoinCodeHost } from '../../core/sync/join-code/host'
import { show } from '../chrome/slots'
import type { Sharing } from '../../core/sharing/sharing'
import { keepCode, keptCode } from './kept-code'
import KnockNotice from './KnockNotice.svelte'

/** Which link the invitation's QR code holds. It outlasts the invitation, so that the other never flashes up. */
export const qrGives = atom<'edit' | 'view'>('edit')

/** A page has one board, and so one join code. It stays valid for latecomers after the invitation has been put away. */
let codeHost: JoinCodeHost | undefined

export function hostJoinCode(sharing: Sharing): JoinCodeHost {
  // The Share dialog says why, if the server cannot hold the board.
  sharing.share().catch(() => {})
  if (!codeHost) {
    const made = (codeHost = new JoinCodeHost(browserJoinCodePorts, () => sharing.access.get()))
    show('notices', KnockNotice, { codeHost, sharing })
    // Whoever a reset has just removed has seen the code.
    sharing.access.listen((access, before) => access.room !== before?.room && made.close())
    sharing.isOut.listen(() => made.close())
    made.tenure.listen((tenure) => keepCode(sharing.access.get().room, tenure))
    const kept = keptCode(sharing.access.get().room)
    if (kept) made.resume(kept)
  }
  if (codeHost.state.get().name === 'closed') codeHost.open()
  return codeHost
}
