import { expect, test } from 'vitest'
import { TestEditor } from './test-editor'

const linesOf = ({ label }) => label.lines.map(({ text }) => text.trim())

test.each(['diamond', 'ellipse', 'triangle', 'rectangle', 'note'])('a %s never cuts a word', (type) => {
  const app = new TestEditor()
  for (const text of ['Unapproved?', 'Internationalisation', 'Donaudampfschifffahrtsgesellschaft']) {
    const shape = app.shape(app.box(0, 0, 140, 100, { type, text }))
    expect(linesOf(shape)).toEqual([text])
    expect(shape.label.lines[0].width).toBeLessThan(shape.width)
  }
})

test('a shape grows in proportion for a word, and goes back when the word does', () => {
  const app = new TestEditor()
  const id = app.box(0, 0, 140, 100, { type: 'diamond', text: 'Internationalise' })
  const { width, height } = app.move(id, [50, 0]).shape(id)
  expect(width).toBeGreaterThan(200)
  expect(width / height).toBeCloseTo(1.4)
  app.board.edit((edit) => edit.update(id, { text: 'Yes' }))
  expect(app.shape(id)).toMatchObject({ x: 50, width: 140, height: 100 })
})

test('a chart that is scaled by a corner is the same chart, smaller', () => {
  const app = new TestEditor()
  const ids = [
    app.box(0, 0, 140, 100, { text: 'Write the first draft today', rounding: 12 }),
    app.box(360, 300, 140, 100, { type: 'diamond', text: 'Unapproved?' }),
  ]
  const before = ids.map((id) => app.shape(id))
  const { width, height } = app.select(...ids).editor.selection.now.box
  app.drag([
    [width + 4, height + 4],
    [width * 0.6 + 2.4, height * 0.5],
  ])
  for (const [index, was] of before.entries()) {
    const now = app.shape(ids[index])
    expect(linesOf(now)).toEqual(linesOf(was))
    for (const key of ['width', 'height', 'fontSize', 'strokeWidth', 'rounding'])
      expect(now[key]).toBeCloseTo(was[key] * (app.shape(ids[0]).width / 140), 1)
  }
  expect(app.shape(ids[0]).width).toBeCloseTo(84, -1)
})

test('each size that is chosen for a full note is the size that it shows', () => {
  const app = new TestEditor()
  const id = app.note(
    [100, 100],
    'We should talk to more of our customers before we plan the next release of the product',
  )
  expect(app.select(id).editor.styles.current.get().values.fontSize).toBe(undefined)
  for (const fontSize of [24, 56, 16]) expect(app.style({ fontSize }).shape(id).label.fontSize).toBe(fontSize)
})

test('a label can sit at the top or the bottom', () => {
  const app = new TestEditor()
  const id = app.box(0, 0, 200, 200, { text: 'Lane' })
  const topAt = (verticalAlign) => app.select(id).style({ verticalAlign }).shape(id).label.y
  expect(['start', 'end'].map(topAt)).toEqual([5, 170])
})
