import { atom } from 'nanostores'
import { string } from 'valibot'
import type { OpenOptions } from '../core/open-board'
import type { KioskAddress } from '../kiosk/settings'
import { remember } from '../ui/kit/remembered'

/** Where this tab reads the link that it is to open, and keeps it for a reload. */
export interface Address {
  /** Empty for a new board. */
  readonly fragment: string
  /** With no link, `?boards` always leads to Home, and the plain address does in a browser that has boards. */
  readonly home?: 'always' | 'if there are boards'
  /** `/new?template` offers the templates. */
  readonly wantsTemplate?: boolean
  /** Present with `?kiosk`. */
  readonly kiosk?: KioskAddress
  /** An adopted screen has a store and a name of its own. */
  readonly opensWith?: Pick<OpenOptions, 'store' | 'profile'>
  /** Takes a fragment with its `#`. */
  keep(link: string): void
}

/** What opening a board rejects with on Home, where there is none. */
export class AtHome extends Error {}

export function readAddress(): Address {
  const page = location.pathname.replace(/\/new$/, '/')
  const isNew = page !== location.pathname
  const [hash = '', appended] = location.hash.slice(1).split('?')
  const fragment = isNew ? '' : hash
  // People add `?kiosk` to the end of a link, where a browser takes it for more of the fragment.
  const query = [location.search.slice(1).replace(/&$/, ''), appended].filter(Boolean).join('&')
  const settings = new URLSearchParams(query)
  const [asksForHome, wantsTemplate] = [settings.has('boards'), isNew && query === 'template']
  const path = page + (query && !wantsTemplate && !/^boards[^&]*$/.test(query) ? `?${query}` : '')
  if (!settings.has('kiosk')) {
    return {
      fragment,
      wantsTemplate,
      home: fragment || isNew ? undefined : asksForHome ? 'always' : 'if there are boards',
      keep: (link) => history.replaceState(history.state, '', path + link),
    }
  }

  // A kiosk's address bar shows no keys. A link is kept in the tab's history entry, and its own board in the browser.
  const given: string = fragment || history.state?.link || ''
  const own = atom('')
  remember(settings.has('reset') ? 'kiosk.walkUp' : 'kiosk.board', own, string())
  history.replaceState({ link: given }, '', path)
  return {
    fragment: isNew ? '' : given || own.get(),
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
