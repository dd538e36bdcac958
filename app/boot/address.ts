import { atom } from 'nanostores'
import { string } from 'valibot'
import type { KioskAddress } from '../kiosk/settings'
import { remember } from '../ui/kit/remembered'

/** Where this tab reads the link that it is to open, and keeps it for a reload. */
export interface Address {
  /** Empty for a new board. */
  readonly fragment: string
  /** The installed app starts on the list of boards. */
  readonly showsBoards?: boolean
  /** Present with `?kiosk`. */
  readonly kiosk?: KioskAddress
  /** Takes a fragment with its `#`. */
  keep(link: string): void
}

export function readAddress(): Address {
  const [fragment = '', appended] = location.hash.slice(1).split('?')
  // People add `?kiosk` to the end of a link, where a browser takes it for more of the fragment.
  const query = [location.search.slice(1).replace(/&$/, ''), appended].filter(Boolean).join('&')
  const settings = new URLSearchParams(query)
  const showsBoards = query === 'boards'
  const path = location.pathname + (query && !showsBoards ? `?${query}` : '')
  if (!settings.has('kiosk'))
    return { fragment, showsBoards, keep: (link) => history.replaceState(history.state, '', path + link) }

  // A kiosk's address bar shows no keys. A link is kept in the tab's history entry, and its own board in the browser.
  const given: string = fragment || history.state?.link || ''
  const own = atom('')
  remember(settings.has('reset') ? 'kiosk.walkUp' : 'kiosk.board', own, string())
  history.replaceState({ link: given }, '', path)
  return {
    fragment: given || own.get(),
    kiosk: { settings, forgetBoard: given ? undefined : () => own.set('') },
    keep: (link) => (given ? history.replaceState({ link: link.slice(1) }, '') : own.set(link.slice(1))),
  }
}

/**
 * Another board is another page: nothing of this one may be left in memory or on a connection. The address is put
 * back first, so that someone who is warned and stays is not left with the other board's link.
 */
export function loadPageForEachLink(): void {
  const { state } = history
  addEventListener('hashchange', ({ oldURL }) => {
    const { hash } = location
    const [page = ''] = oldURL.split('#')
    history.replaceState(state, '', oldURL)
    // A browser loads nothing unless more than the fragment differs. `readAddress` ignores this mark.
    const marked = /[?&]$/.test(page) ? page.slice(0, -1) : page + (page.includes('?') ? '&' : '?')
    location.replace(marked + hash)
  })
}
