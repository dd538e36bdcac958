import './boot/fetch-ahead'
import './boot/warm-up'
import { mount } from 'svelte'
import { AtHome } from './boot/address'
import { openPage } from './boot/open-page'
import { scriptingApi, type Meshboard } from './core/scripting/meshboard'
import { loadLanguage } from './browser/language'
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

function start(): void {
  document.getElementById('loading')?.remove()
  applyTheme()
  offerInstalling()
  leaveKeysToInputMethod()
  const shell = loadLanguage().then(() => mount(Layers, { target: document.body }))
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
