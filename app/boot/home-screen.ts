import { atom } from 'nanostores'
import { boolean } from 'valibot'
import { linkManifest } from '../browser/offline/manifest'
import { addressFor } from '../core/access/address'
import { show } from '../ui/chrome/slots'
import type { WorkshopHost } from '../ui/chrome/workshop-host'
import OwnStorageNotice from '../ui/home/OwnStorageNotice.svelte'
import { remember } from '../ui/kit/remembered'
import type { Address } from './address'

/** A kiosk's address bar shows no link, so it goes into a manifest. That is made here, since the server must not see it. */
function linkKioskManifest(fragment: string): void {
  const manifest = {
    name: 'Meshboard',
    display: 'standalone',
    scope: new URL('.', location.href).href,
    start_url: new URL(fragment, location.href).href,
  }
  linkManifest(
    URL.createObjectURL(new Blob([JSON.stringify(manifest)], { type: 'application/manifest+json' })),
  )
}

function explainOwnStorage(openBoards: () => void): void {
  const isKnown = atom(false)
  remember('knowsOwnStorage', isKnown, boolean())
  if (isKnown.get()) return
  const hide = show('notices', OwnStorageNotice, { openBoards, ondismiss: () => isKnown.set(true) })
  isKnown.listen(hide)
}

/** An icon's link cannot be changed. If its board never came, later starts lead on to the boards that are here. */
function skipAbsentBoard({ stored }: WorkshopHost, openBoards: () => void): void {
  const [isRunning, hasRunBefore] = [atom(false), atom(false)]
  remember('appIsRunning', isRunning, boolean(), 'sessionStorage')
  remember('appHasRun', hasRunBefore, boolean())
  if (!isRunning.get() && hasRunBefore.get() && !stored.hasBoard) openBoards()
  isRunning.set(true)
  hasRunBefore.set(true)
}

/** Readies the page for being added to an iPhone's or iPad's home screen, and helps once it runs from there. */
export function startHomeScreen(host: WorkshopHost, { kiosk }: Address): void {
  const name = 'apple-mobile-web-app-capable'
  document.head.append(Object.assign(document.createElement('meta'), { name, content: 'yes' }))
  const hasOwnBoard = !!(kiosk?.forgetBoard ?? kiosk?.screen)
  if (kiosk && !hasOwnBoard) linkKioskManifest(addressFor(host.stored.access.get()))
  if (kiosk || !('standalone' in navigator && navigator.standalone)) return
  const openBoards = (): void => void host.editor.commands.run('home')
  explainOwnStorage(openBoards)
  skipAbsentBoard(host, openBoards)
}
