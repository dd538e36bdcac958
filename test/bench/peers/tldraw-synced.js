import { getAssetUrls } from '@tldraw/assets/selfHosted'
import { useSync } from '@tldraw/sync'
import { createElement } from 'react'
import { createRoot } from 'react-dom/client'
import { inlineBase64AssetStore, Tldraw } from 'tldraw'
import 'tldraw/tldraw.css'
import { addThings } from './tldraw-things.js'

// tldraw on a shared board. The fragment is the address of a room on its sync server.

// By default a page holds no more than 4,000 shapes.
const options = { maxShapesPerPage: Infinity }
const assetUrls = getAssetUrls({ baseUrl: '/tldraw-assets/' })

function onMount(editor) {
  window.subject = { editor, addThings: (things) => addThings(editor, things) }
}

function SharedBoard() {
  const store = useSync({ uri: location.hash.slice(1), assets: inlineBase64AssetStore })
  return createElement(Tldraw, { assetUrls, options, onMount, store })
}

createRoot(document.getElementById('root')).render(createElement(SharedBoard))
