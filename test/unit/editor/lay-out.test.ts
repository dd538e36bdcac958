import { beforeAll, expect, test } from 'vitest'
import { whenAssetsLoaded } from '../../../app/core/board/drawing/pending-assets'
import { boundsOfBox, encloses } from '../../../app/core/board/geometry/bounds'
import { between, tiedEnd } from '../../../app/core/files/diagrams/diagram'
import { layOut } from '../../../app/ui/diagrams/lay-out'
import { faultsOf } from '../../support/diagram-faults'
import { TestEditor } from './test-editor'

function tangled() {
  const mine = new TestEditor()
  const box = (id, x, y, frame, more = {}) => ({
    id,
    text: id,
    type: 'rectangle',
    x,
    y,
    width: 100,
    height: 60,
    frame,
    ...more,
  })
  const shapes = [
    box('outer', 0, 0, null, { type: 'frame', width: 600, height: 400 }),
    box('inner', 20, 40, 'outer', { type: 'frame', width: 300, height: 200 }),
    ...[
      box('c', 30, 50, 'inner'),
      box('b', 60, 70, 'inner'),
      box('d', 400, 20, 'outer'),
      box('a', 700, 300, null),
    ],
    box('apart', -900, 0, null),
  ]
  const end = (name) => tiedEnd(shapes.find(({ id }) => id === name))
  const arrows = ['ab', 'bc', 'cd', 'ad', 'bd'].map((id) => ({
    id,
    text: id,
    type: 'arrow',
    ...between(end(id[0]), [], end(id[1])),
  }))
  mine.editor.board.edit((edit) => edit.add([...shapes, ...arrows]))
  return mine
}
const places = (mine) =>
  mine.shapes.map(({ id, x, y, width, height, frame }) => [id, x, y, width, height, frame])

const stickingOut = (mine) =>
  mine.shapes.filter(
    (shape) =>
      shape.frame && !shape.points && !encloses(boundsOfBox(mine.shape(shape.frame)), boundsOfBox(shape)),
  )

// A board's first arrow fetches the code that routes it.
beforeAll(() => tangled() && whenAssetsLoaded())

test.each([
  ['TB', 'y'],
  ['LR', 'x'],
])('laying out %s follows the arrows and refits frames, in one undo step', (direction, axis) => {
  const mine = tangled()
  const before = places(mine)
  mine.select('outer', 'a')

  layOut(mine.editor, direction)

  const along = [...'abcd'].map((id) => mine.shape(id)[axis])
  expect(along).toEqual(along.toSorted((a, b) => a - b))
  expect(['a', 'b', 'c', 'd', 'inner'].map((id) => mine.shape(id).frame)).toEqual([
    null,
    'inner',
    'inner',
    'outer',
    'outer',
  ])
  expect([faultsOf(mine.shapes), stickingOut(mine)]).toEqual([[], []])
  expect(mine.shape('apart').x).toBe(-900)
  mine.press('Mod+Z')
  expect(places(mine)).toEqual(before)
})

test('laying out again changes nothing', () => {
  const mine = tangled()
  mine.select('outer', 'a')
  layOut(mine.editor, 'TB')
  const once = places(mine)
  layOut(mine.editor, 'TB')
  expect(places(mine)).toEqual(once)
})

test('a second layout of a system with many arrows moves no shape', () => {
  const mine = new TestEditor()
  const calls = 'ac ab cd ce ec ei ef fk fg gh ej kl dj ch'.split(' ')
  const boxes = [...'abcdefghijkl'].map((id, at) => ({
    ...{ id, type: 'rectangle', width: 100, height: 60 },
    ...{ x: (at % 4) * 200, y: Math.floor(at / 4) * 150 },
  }))
  const end = (name) => tiedEnd(boxes.find(({ id }) => id === name))
  const arrows = calls.map((id) => ({ id, type: 'arrow', ...between(end(id[0]), [], end(id[1])) }))
  mine.editor.board.edit((edit) => edit.add([...boxes, ...arrows]))
  mine.press('Mod+A')
  const corners = () => boxes.map(({ id }) => [mine.shape(id).x, mine.shape(id).y].map(Math.round))
  layOut(mine.editor, 'LR')
  const once = corners()
  for (const id of calls.toReversed()) mine.editor.board.edit((edit) => edit.update(id, { stroke: 'red' }))
  layOut(mine.editor, 'LR')
  expect(corners()).toEqual(once)
})

test('shapes that are laid out within a frame stay in it, and it grows', () => {
  const mine = tangled()
  mine.select('b', 'c')
  layOut(mine.editor, 'LR')
  expect([mine.shape('b').frame, mine.shape('c').frame]).toEqual(['inner', 'inner'])
  expect(stickingOut(mine)).toEqual([])
})
