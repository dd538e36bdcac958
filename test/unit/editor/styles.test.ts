import { parse } from 'valibot'
import { expect, test } from 'vitest'
import { storedStyles } from '../../../app/editor/stored-styles'
import { path, TestEditor } from './test-editor'

const drawn = (app, key) => app.shape(app.draw(key, path('600,300 650,380 700,400')))

test('taking the outline off a box leaves the pen and arrows as they were', () => {
  const app = new TestEditor()
  app.select(app.box(0, 0)).style({ fill: 'red' }).style({ stroke: 'none' })
  expect(['P', 'A', 'L', 'O'].map((key) => drawn(app, key).stroke)).toEqual(Array(4).fill('black'))
  expect(drawn(app, 'R')).toMatchObject({ stroke: 'none', fill: 'red' })
})

test('a font that is chosen for text does not change later notes', () => {
  const app = new TestEditor()
  app.press('T').style({ font: 'mono' })
  expect(app.shape(app.note([200, 200], 'Idea')).font).toBe('sans')
  expect(app.editor.styles.forNew('text').font).toBe('mono')
})

test('a box that loses both its fill and its outline gets the outline back, as does the next', () => {
  const app = new TestEditor()
  const box = app.box(0, 0)
  app.select(box).style({ stroke: 'none' }).style({ fill: 'none' })
  expect([app.shape(box).stroke, drawn(app, 'R').stroke]).toEqual(['black', 'black'])
})

test('a pasted style hides no stroke', () => {
  const app = new TestEditor()
  const { id } = drawn(app, 'P')
  app.select(app.box(0, 0, 100, 60, { stroke: '#ff000000', opacity: 0 })).press('Mod+Alt+C')
  app.select(id).press('Mod+Alt+V')
  for (const stroke of [app.shape(id), drawn(app, 'P')])
    expect(stroke).toMatchObject({ stroke: 'black', opacity: 0.1 })
})

test('the arrow that extends a box with no outline can be seen', () => {
  const app = new TestEditor()
  app.select(app.box(0, 0, 100, 60, { stroke: 'none' })).run('keyboard.extendRight')
  expect(app.shapes.find(({ type }) => type === 'arrow').stroke).toBe('black')
})

test('styles that the first release remembered still load, without invisible ink', () => {
  const app = new TestEditor()
  const stored = {
    shared: { stroke: 'none', fill: 'green', strokeWidth: 4, dash: 'wavy' },
    own: { note: { fill: 'pink', fontSize: 24 }, arrow: { endHead: 'diamond' }, line: { fill: 'none' } },
  }
  const { memory } = app.editor.styles
  memory.set(parse(storedStyles(app.board), stored))
  expect(parse(storedStyles(app.board), JSON.parse(JSON.stringify(memory.get())))).toEqual(memory.get())
  expect(drawn(app, 'P')).toMatchObject({ stroke: 'black', strokeWidth: 4 })
  expect(drawn(app, 'A')).toMatchObject({ stroke: 'black', endHead: 'diamond', dash: 'solid' })
  expect(drawn(app, 'R')).toMatchObject({ stroke: 'none', fill: 'green' })
  expect(drawn(app, 'N').fill).toBe('pink')
})
