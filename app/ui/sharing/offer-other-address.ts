import { linksOf } from '../../core/access/address'
import { isEmptyDoc } from '../../core/yjs/is-empty'
import { show } from '../chrome/slots'
import type { WorkshopHost } from '../chrome/workshop-host'
import { findOtherAddress } from './other-address'
import OtherAddressNotice from './OtherAddressNotice.svelte'

/** Offers the board at the server's other address, as long as this page has never got a socket through. */
export function offerOtherAddress({ sharing, stored }: WorkshopHost): void {
  let state: 'waiting' | 'looking' | 'offered' | 'needless' = 'waiting'
  let hide: (() => void) | undefined

  function linkAt(address: string): string {
    // A board that was only just made here is nowhere else, so its link would wait for it in vain.
    if (stored.hasBoard && isEmptyDoc(stored.doc)) return address
    const { owner, edit, view } = linksOf(sharing.access.get(), address)
    return owner ?? edit ?? view
  }

  async function look(): Promise<void> {
    state = 'looking'
    const address = await findOtherAddress()
    if (state !== 'looking') return
    state = address ? 'offered' : 'waiting'
    if (!address) return
    // In a new tab, so that what is stored under this address stays within reach.
    const onopen = (): void => void open(linkAt(address), '_blank', 'noopener')
    hide = show('notices', OtherAddressNotice, { address, onopen, ondismiss: () => hide?.() })
  }

  sharing.status.subscribe(({ connection }) => {
    if (connection.name === 'joined' && state !== 'needless') {
      state = 'needless'
      hide?.()
    } else if (state === 'waiting' && 'trouble' in connection && connection.trouble) void look()
  })
}
