import { getAssetUrls } from '@tldraw/assets/selfHosted'
import { createElement } from 'react'
import { createRoot } from 'react-dom/client'
import { putExcalidrawContent, Tldraw } from 'tldraw'
import 'tldraw/tldraw.css'
import { addThings } from './tldraw-things.js'
import { scrollFor } from './view.js'

// Each scene has a store of its own, named in the address.
location.hash ||= String(Date.now())
const KEY = location.hash

/** tldraw saves a moment after a change, and does not say when. */
async function whenStored(count) {
  const { outcomeOf, storeOf } = window.probe
  while ((await outcomeOf((await storeOf(`TLDRAW_DOCUMENT_v2${KEY}`, 'records')).count())) < count)
    await new Promise((resolve) => setTimeout(resolve, 100))
}

function onMount(editor) {
  function look(view) {
    // Pasting moves a scene, so the view goes by one of its boxes.
    const { dx, dy } = JSON.parse(localStorage.shift)
    const [x, y] = scrollFor({ ...view, x: view.x + dx, y: view.y + dy })
    editor.setCamera({ x, y, z: view.zoom })
  }
  window.subject = {
    async openFile(file) {
      const scene = JSON.parse(await file.text())
      await putExcalidrawContent(editor, scene)
      editor.selectNone().zoomToFit()
      await window.probe.afterPaint()
      const grip = scene.elements.find(({ id }) => id === 'grip fitted 1')
      const { x, y } = editor
        .getCurrentPageShapes()
        .find((it) => it.props.w === grip.width && it.parentId.startsWith('page'))
      localStorage.shift = JSON.stringify({ dx: x - grip.x, dy: y - grip.y })
    },
    addThings(things) {
      localStorage.shift = JSON.stringify({ dx: 0, dy: 0 })
      return addThings(editor, things)
    },
    async store(view) {
      // Drawing the scene again would only take time.
      editor.getContainer().style.display = 'none'
      localStorage.view = JSON.stringify(view)
      look(view)
      await whenStored(editor.getCurrentPageShapeIds().size)
    },
    look,
    positions() {
      const shapes = editor.getCurrentPageShapes().filter(({ type }) => type !== 'group')
      return new Map(shapes.map(({ id }) => [id, String(editor.getShapePageTransform(id).point())]))
    },
  }
  if (editor.getCurrentPageShapeIds().size > 0) look(JSON.parse(localStorage.view))
  window.probe.noteReady()
}

// By default a page holds no more than 4,000 shapes.
const options = { maxShapesPerPage: Infinity }
const assetUrls = getAssetUrls({ baseUrl: '/tldraw-assets/' })
createRoot(document.getElementById('root')).render(
  createElement(Tldraw, { assetUrls, options, onMount, persistenceKey: KEY }),
)
