import { mount } from 'svelte'
import { AtHome } from './boot/address'
import { openPage } from './boot/open-page'
import { languageLoaded } from './boot/warm-up'
import { scriptingApi, type Meshboard } from './core/scripting/meshboard'
import { leaveKeysToInputMethod } from './ui/kit/composing'
import { offerInstalling } from './browser/offline/manifest'
import Layers from './ui/kit/Layers.svelte'
import { applyTheme } from './ui/kit/theme'
import CannotOpen from './ui/CannotOpen.svelte'

declare global {
  interface Window {
    meshboard: Meshboard
  }
}

/** A link leads to a board that needs more than the first load. scripts/bundles.ts lists the files in the page. */
const fetchAhead = (): void => document.head.append(document.querySelector('template')?.content ?? '')

function start(): void {
  if (location.hash) queueMicrotask(fetchAhead)
  document.getElementById('loading')?.remove()
  applyTheme()
  offerInstalling()
  leaveKeysToInputMethod()
  const shell = languageLoaded.then(() => mount(Layers, { target: document.body }))
  const page = /\/(join|doctor|take)$/.exec(location.pathname)?.[1]
  if (page) void shell.then(() => import('./ui/join-code/pages')).then(({ showPage }) => showPage(page))
  else {
    const opening = shell.then(openPage)
    window.meshboard = scriptingApi(opening)
    opening.catch(
      (error: unknown) =>
        error instanceof AtHome || mount(CannotOpen, { target: document.body, props: { error } }),
    )
  }
}

// The page's own style hides this in a browser that is new enough, since an older one may run no script at all.
const tooOld = document.getElementById('too-old')
if (!tooOld?.offsetHeight) {
  tooOld?.remove()
  start()
}
