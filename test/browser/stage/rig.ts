import { create, real53, uint32 } from 'lib0/prng'
import { decodePicture } from '../../../app/browser/files/decode-picture'
import { around } from '../../../app/core/board/geometry/bounds'
import { CANVAS_COLOR } from '../../../app/core/board/palette'
import { createContext } from '../../../app/render/context'
import { measureText, watchFonts } from '../../../app/render/measure'
import { paintBoard } from '../../../app/render/painter'
import { Stage } from '../../../app/render/stage'
import { viewportOf } from '../../../app/render/viewport'
import '../../../app/ui/kit/theme.css'
import { monkey, perform } from '../../unit/editor/monkey'
import { syncedEditors } from '../../unit/editor/test-editor'
import { compare, copyTiles, decodeScreenshot } from './pixels'

const editors = syncedEditors(2, measureText)
const [mine, theirs] = editors
for (const { board } of editors) watchFonts(board)

/** By hash: the function that lets a picture arrive. */
const deliveries = new Map()
const host = document.body.appendChild(document.createElement('div'))
const stage = new Stage(
  host,
  mine.board,
  (hash) => new Promise((resolve) => deliveries.set(hash, resolve)),
  decodePicture,
)
const size = { width: innerWidth, height: innerHeight }
const theme = 'light'
stage.setSize(size)
mine.editor.view.camera.subscribe((camera) => stage.setCamera(camera))
mine.editor.overlay.subscribe((overlay) => stage.setOverlay(overlay))
theirs.editor.activity.listen((activity) =>
  stage.setPeers([{ id: 'ada', name: 'Ada', color: 'pink', activity }]),
)

const nextFrame = () => new Promise(requestAnimationFrame)

function blank() {
  const context = createContext(
    Math.floor(size.width * devicePixelRatio),
    Math.floor(size.height * devicePixelRatio),
  )
  context.fillStyle = CANVAS_COLOR[theme]
  context.fillRect(0, 0, context.canvas.width, context.canvas.height)
  return context
}

function freshRepaint() {
  const { camera } = viewportOf(mine.editor.view.camera.get(), size, devicePixelRatio)
  const context = blank()
  const zoom = camera.zoom * devicePixelRatio
  paintBoard(context, mine.board, { camera: { ...camera, zoom }, theme, marksLinks: true })
  return context
}

function tiles(parent = host) {
  const context = blank()
  copyTiles(parent, context)
  return context
}

async function freshTiles() {
  const parent = document.body.appendChild(document.createElement('div'))
  const fresh = new Stage(parent, mine.board, () => new Promise(() => {}), decodePicture)
  fresh.setSize(size)
  fresh.setCamera(mine.editor.view.camera.get())
  await fresh.whenSharp()
  const context = tiles(parent)
  fresh.destroy()
  parent.remove()
  return context
}

/** Ids and the wobble of hand-drawn lines come from these. */
function seedRandomness(seed) {
  const random = create(seed)
  Math.random = () => real53(random)
  crypto.getRandomValues = (array) =>
    Object.assign(
      array,
      array.map(() => uint32(random, 0, 2 ** 32 - 1)),
    )
}

/** The shapes at a pixel, so that a failure says where to look. */
function shapesAt(pixel) {
  const { view, board } = mine.editor
  return board.within(around(view.toBoard(pixel), 8 / view.zoom)).map((shape) => JSON.stringify(shape))
}

async function settle() {
  for (const { editor } of editors) editor.pointers.interrupt()
  for (const { editor } of editors) editor.text.finish()
  mine.editor.selection.cropping.set(null)
  await stage.whenSharp()
}

/** A stage that shows one of two synced editors, with the other as its peer. */
window.rig = {
  mine,
  theirs,
  stage,
  deliveries,
  nextFrame,
  add: (shapes) => mine.board.edit((edit) => edit.add(shapes)),
  colorAt: (x, y) => [...tiles().getImageData(x, y, 1, 1).data.slice(0, 3)],
  compareScreenshot: async (base64) => compare(await decodeScreenshot(base64), freshRepaint()),

  /** Plays random input, and returns how the tiles differed from a fresh repaint at each pause. */
  async playMonkey(seed, steps) {
    const pauses = []
    seedRandomness(seed)
    for (const [step, action] of monkey(seed, steps).entries()) {
      const app = editors[Math.floor(step / 7) % 3 === 2 ? 1 : 0]
      if (app.board.size > 150) app.press('Mod+A', 'Delete')
      // Each drag is seen for a frame before it is let go.
      perform(app, action.kind === 'drag' ? { ...action, held: true } : action)
      await nextFrame()
      if (action.kind === 'drag' && !action.held)
        app.pointer('up', Object.values(app.editor.pointers.position.get()), action.modifiers)
      if (step % 20 < 19) continue
      await settle()
      stage.setPeers([])
      while (document.querySelector('.layer:nth-child(3) canvas, .stage > .sheet canvas')) await nextFrame()
      const { unequal, first } = compare(tiles(), await freshTiles())
      pauses.push({ step, shapes: mine.board.size, unequal, first, near: first && shapesAt(first) })
    }
    return pauses
  },
}
