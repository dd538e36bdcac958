import { Excalidraw, loadFromBlob, restoreElements } from '@excalidraw/excalidraw'
import '@excalidraw/excalidraw/index.css'
import { get, set } from 'idb-keyval'
import { createElement } from 'react'
import { createRoot } from 'react-dom/client'
import { sceneOf } from './excalidraw-things.js'
import { scrollFor } from './view.js'

// Each scene has a key of its own, named in the address.
location.hash ||= String(Date.now())

function stateFor(view) {
  const [scrollX, scrollY] = scrollFor(view)
  return { zoom: { value: view.zoom }, scrollX, scrollY }
}

function excalidrawAPI(api) {
  function show({ elements, files }) {
    api.addFiles(Object.values(files))
    api.updateScene({ elements })
    api.scrollToContent(elements, { fitToContent: true })
    return window.probe.afterPaint()
  }
  window.subject = {
    openFile: async (file) => show(await loadFromBlob(file, null, null)),
    async addThings(things) {
      const { elements, files } = await sceneOf(things)
      await show({ elements: restoreElements(elements, null), files })
    },
    // The component stores nothing by itself, and a large scene does not fit in localStorage.
    store: (view) =>
      set(
        location.hash,
        JSON.stringify({ elements: api.getSceneElements(), files: api.getFiles(), appState: stateFor(view) }),
      ),
    elements: () => api.getSceneElements(),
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
const initialData =
  location.search === '?shared'
    ? fetch('/scene.json').then((response) => response.json())
    : get(location.hash).then((stored) => (stored ? JSON.parse(stored) : null))
createRoot(document.getElementById('root')).render(
  createElement(Excalidraw, { excalidrawAPI, initialData, onChange, autoFocus: true }),
)
