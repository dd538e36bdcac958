import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { edgeOf } from '../../../app/core/board/drawing/appearance'
import { boundsOfPoints } from '../../../app/core/board/geometry/bounds'
import { STENCIL_TYPES } from '../../../app/core/board/kinds/stencil-types'
import { newBoard } from '../files/harness'

const BOX = { x: 0, y: 0, width: 200, height: 100 }

test.each(STENCIL_TYPES)('a %s fills its box', (type) => {
  const { minX, minY, maxX, maxY } = boundsOfPoints(edgeOf(newBoard().preview({ type, ...BOX })))
  for (const gap of [minX, minY, 200 - maxX, 100 - maxY]) expect(Math.abs(gap)).toBeLessThan(4)
})

test('a shape changes its kind in place, while a colleague types in it, and undo changes it back', () => {
  const [mine, theirs] = [newBoard(), newBoard()]
  const send = (from, to) => Y.applyUpdate(to.doc, Y.encodeStateAsUpdate(from.doc))
  const [id] = mine.edit((edit) => edit.add([{ type: 'rectangle', ...BOX, text: 'Orders' }]))
  send(mine, theirs)

  mine.edit((edit) => edit.update(id, { type: 'cylinder' }))
  theirs.edit((edit) => edit.update(id, { text: 'Orders DB' }))
  send(mine, theirs)
  send(theirs, mine)

  expect(theirs.get(id)).toMatchObject({ type: 'cylinder', text: 'Orders DB' })
  mine.history.undo()
  expect(mine.get(id)).toMatchObject({ type: 'rectangle', text: 'Orders DB' })
})

test('only an outline can change its kind, and only into another', () => {
  const board = newBoard()
  const [box, note] = board.edit((edit) =>
    edit.add([
      { type: 'rectangle', ...BOX },
      { type: 'note', ...BOX },
    ]),
  )
  expect(() => board.edit((edit) => edit.update(box, { type: 'frame' }))).toThrow('type')
  expect(() => board.edit((edit) => edit.update(note, { type: 'cloud' }))).toThrow('type')
  board.doc.getMap('type').set(note, 'frame')
  expect(board.get(note).type).toBe('note')
})
