import { CaptureUpdateAction, Excalidraw, getCommonBounds, restoreElements } from '@excalidraw/excalidraw'
import '@excalidraw/excalidraw/index.css'
import { createElement } from 'react'
import { createRoot } from 'react-dom/client'

const MIN_ZOOM = 0.1

const subjectFor = (api) => ({
  load({ elements }) {
    api.updateScene({ elements: restoreElements(elements, null), captureUpdate: CaptureUpdateAction.NEVER })
  },
  look(isFitted) {
    const [left, top, right, bottom] = getCommonBounds(api.getSceneElements())
    const fit = Math.min(innerWidth / (right - left), innerHeight / (bottom - top))
    const zoom = isFitted ? Math.max(fit * 0.8, MIN_ZOOM) : 1
    const scrollX = innerWidth / 2 / zoom - (left + right) / 2
    const scrollY = innerHeight / 2 / zoom - (top + bottom) / 2
    api.updateScene({ appState: { zoom: { value: zoom }, scrollX, scrollY } })
    document.querySelector('.excalidraw').focus()
  },
  positions: () => Object.fromEntries(api.getSceneElements().map(({ id, x, y }) => [id, `${x} ${y}`])),
})

window.EXCALIDRAW_ASSET_PATH = `${location.origin}/`
const excalidrawAPI = (api) => setTimeout(() => (window.subject = subjectFor(api)), 500)
createRoot(document.getElementById('root')).render(
  createElement(Excalidraw, { excalidrawAPI, autoFocus: true }),
)
