import { expect, test } from 'vitest'
import { path, TestEditor } from './test-editor'

const SURFACES = {
  picture: { type: 'image', image: { blob: 'abc', width: 200, height: 200 } },
  note: { type: 'note', fill: 'yellow' },
  'filled box': { type: 'rectangle', fill: 'blue' },
}
const add = (app, shape) =>
  app.board.edit((edit) => edit.add([{ x: 0, y: 0, width: 200, height: 200, ...shape }]))[0]
const erase = (app, way) =>
  app
    .press('E')
    .drag(path(way))
    .shapes.map(({ id }) => id)

test.each(Object.keys(SURFACES))('erasing a stroke leaves the %s under it', (name) => {
  const app = new TestEditor()
  const surface = add(app, SURFACES[name])
  const stroke = app.draw('P', path('50,100 100,100 150,100'))
  expect(erase(app, '20,20 180,20')).toEqual([surface, stroke])
  expect(erase(app, '100,20 100,100 100,180')).toEqual([surface])
})

test('erasing a stroke that runs beside a note leaves the note', () => {
  const app = new TestEditor()
  const note = add(app, SURFACES.note)
  app.draw('P', path('50,206 100,206 150,206'))
  expect(erase(app, '100,240 100,204')).toEqual([note])
})

test('the eraser takes bare notes, though they stand close or an arrow is tied to them', () => {
  const app = new TestEditor()
  add(app, SURFACES.note)
  add(app, { ...SURFACES.note, x: 210 })
  const arrow = app.draw('A', path('100,100 100,300 100,400'))
  expect(erase(app, '20,20 100,20 300,20')).toEqual([arrow])
})

test('the eraser leaves a stroke that a locked picture hides', () => {
  const app = new TestEditor()
  app.draw('P', path('50,100 100,100 150,100'))
  add(app, { ...SURFACES.picture, locked: true })
  expect(erase(app, '100,50 100,150')).toHaveLength(2)
})

test('brushing the edge of a frame erases what crosses it, and not the frame', () => {
  const app = new TestEditor()
  const frame = app.draw('F', path('0,0 400,300'))
  app.draw('P', path('350,100 380,100 410,100'))
  expect(erase(app, '400,20 400,280')).toEqual([frame])
})

test.each(['edit.delete', 'edit.cut'])('%s on a frame leaves its locked shapes, and says so', (command) => {
  const app = new TestEditor()
  const frame = app.draw('F', path('0,0 400,300'))
  app.box(20, 20)
  const locked = app.box(200, 20, 100, 60, { locked: true })
  expect(app.select(frame).run(command).shapes).toMatchObject([{ id: locked, frame: null }])
  expect(app.heard.refused).toEqual([expect.stringContaining('Locked shapes were left')])
  expect(app.press('Mod+Z').board.childrenOf(frame)).toHaveLength(2)
})
