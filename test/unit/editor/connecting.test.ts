import { beforeAll, expect, test } from 'vitest'
import { overlaps } from '../../../app/core/board/geometry/bounds'
import { stencilForms } from '../../../app/core/board/kinds/stencil'
import { changeKind } from '../../../app/editor/actions/change-kind'
import { ofType } from './containers'
import { path, syncedEditors } from './test-editor'

/** A selected box from 100,100 to 200,160, whose right handle is at 222,130. */
function start() {
  const [one] = syncedEditors(1)
  one.box(100, 100)
  const { id } = one.last
  one.select(id)
  return { one, id }
}

beforeAll(() => stencilForms.fetch())

test('a click on a side handle adds the next shape, whose kind can be changed while it is typed in', () => {
  const { one, id } = start()
  one.click([222, 130])
  changeKind(one.editor, 'cylinder')
  one.type('Orders')
  const [next] = ofType(one, 'cylinder')
  expect(next).toMatchObject({ x: 300, y: 100, text: 'Orders' })
  expect(ofType(one, 'arrow')).toMatchObject([{ start: { shape: id }, end: { shape: next.id } }])
})

test('a drag from a side handle joins two shapes', () => {
  const { one, id } = start()
  one.box(400, 300)
  const other = one.last.id
  one.select(id)
  one.drag(path('222,130 300,200 450,330'))
  expect(one.shapes).toHaveLength(3)
  expect(ofType(one, 'arrow')).toMatchObject([{ start: { shape: id }, end: { shape: other } }])
})

test('dropped on nothing it adds a level shape as one undo step, and dropped on its own shape it adds nothing', () => {
  const { one } = start()
  one.drag(path('222,130 300,200 150,130'))
  expect(one.shapes).toHaveLength(1)
  one.drag(path('222,130 300,200 500,138'))
  expect(ofType(one, 'rectangle')[1]).toMatchObject({ x: 450, y: 100 })
  one.run('edit.undo')
  expect(one.shapes).toHaveLength(1)
})

test('a shape that becomes a class is aligned to the top left, and centred again when it stops being one', () => {
  const { one, id } = start()
  changeKind(one.editor, 'class')
  expect(one.shape(id)).toMatchObject({ type: 'class', align: 'start', verticalAlign: 'start' })
  changeKind(one.editor, 'hexagon')
  expect(one.shape(id)).toMatchObject({ type: 'hexagon', align: 'center', verticalAlign: 'center' })
})

test('shapes that are placed by keyboard keep clear of each other', () => {
  const [one] = syncedEditors(1)
  for (let count = 0; count < 6; count++) one.press('R', 'Enter')
  expect(one.shapes.map((shape) => one.shapes.filter((other) => overlaps(shape, other)).length)).toEqual([
    1, 1, 1, 1, 1, 1,
  ])
})
