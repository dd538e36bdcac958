import { mount } from 'svelte'
import { openBoard } from './boot/open-board'
import { scriptingApi } from './boot/scripting'
import { loadLanguage } from './browser/language'
import Layers from './ui/kit/Layers.svelte'
import { applyTheme } from './ui/kit/theme'
import CannotOpen from './ui/CannotOpen.svelte'

applyTheme()
const shell = loadLanguage().then(() => mount(Layers, { target: document.body }))
const page = /\/(join|doctor)$/.exec(location.pathname)?.[1]
if (page) void shell.then(() => import('./ui/join-code/pages')).then(({ showPage }) => showPage(page))
else {
  window.meshboard = scriptingApi(shell.then(openBoard))
  window.meshboard.ready.catch((error: unknown) =>
    mount(CannotOpen, { target: document.body, props: { error } }),
  )
}
