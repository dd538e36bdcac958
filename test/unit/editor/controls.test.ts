import { expect, test } from 'vitest'
import { encloses } from '../../../app/core/board/geometry/bounds'
import { placeBar, placeSheet } from '../../../app/ui/style/placing'
import { equip } from '../../../app/editor/equip'
import { TestEditor } from './test-editor'

const area = (minX, minY, maxX, maxY) => ({ minX, minY, maxX, maxY })

function screen({ editor: { view } }, width, height, free = area(8, 66, width - 8, height - 120)) {
  view.size.set({ width, height })
  view.setFree(free)
  return view
}

test('fitting, revealing and placing keep clear of the side panel', () => {
  const app = new TestEditor()
  const view = screen(app, 1280, 720, area(12, 64, 500, 650))
  const [wide, far] = [app.box(0, 0, 3000, 2000), app.box(9000, 0)]
  expect(encloses(app.run('view.fit').editor.view.freeBounds(), app.board.bounds())).toBe(true)
  view.jumpTo({ x: 8200, y: -300, zoom: 1 })
  view.reveal(app.shape(far))
  expect([encloses(view.freeBounds(), app.shape(far)), view.zoom]).toEqual([true, 1])
  const placed = app.press('R', 'Enter').last
  expect([placed.id === wide, encloses(view.freeBounds(), placed)]).toEqual([false, true])
})

test('turning a phone keeps the same things in view, and its keyboard moves nothing', () => {
  const app = new TestEditor()
  app.box(0, 0, 1000, 3000)
  const view = screen(app, 390, 844)
  const [camera, middle] = [view.camera.get(), view.center()]
  expect(screen(app, 390, 380).camera.get()).toBe(camera)
  screen(app, 390, 844)
  expect(screen(app, 844, 390).center()).toEqual(middle)
  app.run('view.fit')
  const zoom = view.zoom
  expect(encloses(screen(app, 390, 844).freeBounds(), app.board.bounds())).toBe(true)
  expect(screen(app, 844, 390).zoom).toBeCloseTo(zoom)
})

test('a finger may rest before it draws', () => {
  const app = new TestEditor()
  const finger = { device: 'touch' }
  app.press('P').pointer('down', [0, 0], finger).clock.advance(2000)
  app.pointer('move', [80, 40], finger).pointer('up', [80, 40], finger)
  expect([app.heard.menu, app.shapes.length]).toEqual([[], 1])
})

test('a box that is drawn before its tool has come is drawn when it does', () => {
  const app = new TestEditor(undefined, false, undefined, false)
  app.press('R').drag([
    [0, 0],
    [200, 160],
  ])
  expect(app.shapes).toEqual([])
  equip(app.editor)
  expect(app.shapes).toMatchObject([{ type: 'rectangle', width: 200, height: 160 }])
})

test('a screen reader hears of tools, finished labels and deletions', () => {
  const app = new TestEditor()
  const said = () => app.heard.announce.at(-1)
  app.press('R')
  expect(said()).toBe('Tool: Rectangle')
  app.press('Enter', 'Enter').type('Plan').press('Escape')
  expect(said()).toMatch(/^Rectangle: Plan/)
  app.press('Delete')
  expect(said()).toBe('Deleted 1 shape')
})

test('the bar and its sheets leave the selection visible wherever there is room', () => {
  const [free, bar] = [area(0, 60, 800, 600), { width: 200, height: 40 }]
  expect(placeBar(bar, area(300, 200, 400, 300), free)).toEqual({ x: 250, y: 160 })
  expect(placeBar(bar, area(0, 70, 50, 300), free)).toEqual({ x: 0, y: 300 })
  expect(placeBar(bar, area(300, 0, 400, 900), free)).toEqual({ x: 400, y: 60 })
  expect(placeBar(bar, area(-50, 0, 850, 900), free)).toEqual({ x: 300, y: 60 })
  const sheet = placeSheet(
    { width: 200, height: 150 },
    area(300, 60, 340, 100),
    area(300, 100, 400, 300),
    free,
  )
  expect(sheet).toEqual({ x: 220, y: 300 })
})
