import { getAssetUrls } from '@tldraw/assets/selfHosted'
import { createElement } from 'react'
import { createRoot } from 'react-dom/client'
import { putExcalidrawContent, Tldraw } from 'tldraw'
import 'tldraw/tldraw.css'

function onMount(editor) {
  window.subject = {
    async load(scene) {
      await putExcalidrawContent(editor, scene)
      editor.selectNone().clearHistory()
    },
    look(isFitted) {
      const bounds = editor.getCurrentPageBounds()
      const z = isFitted ? 0.8 * Math.min(innerWidth / bounds.w, innerHeight / bounds.h) : 1
      editor.setCamera({ x: innerWidth / 2 / z - bounds.midX, y: innerHeight / 2 / z - bounds.midY, z })
    },
    positions() {
      const shapes = editor.getCurrentPageShapes().filter(({ type }) => type !== 'group')
      return Object.fromEntries(
        shapes.map(({ id }) => [id, String(editor.getShapePageTransform(id).point())]),
      )
    },
  }
}

// By default a page holds no more than 4,000 shapes.
const options = { maxShapesPerPage: Infinity }
const assetUrls = getAssetUrls({ baseUrl: '/tldraw-assets/' })
createRoot(document.getElementById('root')).render(createElement(Tldraw, { assetUrls, options, onMount }))
