import { Excalidraw, restoreElements } from '@excalidraw/excalidraw'
import '@excalidraw/excalidraw/index.css'
import { get, set } from 'idb-keyval'
import { createElement } from 'react'
import { createRoot } from 'react-dom/client'
import { scrollFor } from './view.js'

// Each scene has a key of its own, named in the address.
location.hash ||= String(Date.now())

function stateFor(view) {
  const [scrollX, scrollY] = scrollFor(view)
  return { zoom: { value: view.zoom }, scrollX, scrollY }
}

function excalidrawAPI(api) {
  window.subject = {
    // The component stores nothing by itself, and a large scene does not fit in localStorage.
    store: ({ elements, files }, view) =>
      set(
        location.hash,
        JSON.stringify({ elements: restoreElements(elements, null), files, appState: stateFor(view) }),
      ),
    look: (view) => api.updateScene({ appState: stateFor(view) }),
    positions: () => new Map(api.getSceneElements().map(({ id, x, y }) => [id, `${x} ${y}`])),
  }
}

let isReady = false
function onChange(_, { isLoading }) {
  if (isReady || isLoading) return
  isReady = true
  window.probe.noteReady()
}

window.EXCALIDRAW_ASSET_PATH = `${location.origin}/`
const initialData = get(location.hash).then((stored) => (stored ? JSON.parse(stored) : null))
createRoot(document.getElementById('root')).render(
  createElement(Excalidraw, { excalidrawAPI, initialData, onChange, autoFocus: true }),
)
