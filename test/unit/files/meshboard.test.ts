import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { recordOf } from '../../../app/core/board/document/record'
import type { Shape } from '../../../app/core/board/shape'
import { place } from '../../../app/core/files/import/placing'
import { UNWATCHED } from '../../../app/core/files/job'
import { writeMeshboard } from '../../../app/core/files/meshboard'
import { readZip } from '../../../app/core/files/zip'
import { everyShape } from './every-shape'
import { addTo, box, newBoard, opened, scene } from './harness'

const stored = (shapes: readonly Shape[]) => shapes.map((shape) => ({ id: shape.id, ...recordOf(shape) }))

test('a board file gives back every shape, field and picture', async () => {
  const original = everyShape()
  const copy = await opened(await writeMeshboard(original, UNWATCHED))
  expect(stored(copy.shapes)).toEqual(stored(original.shapes))
  expect(copy.title).toBe('Every shape')
  expect(await copy.pictures.get('pixels')!.text()).toBe('pixels')
})

test('a board file holds only the board and its pictures', async () => {
  const zip = await readZip(await writeMeshboard(everyShape(), UNWATCHED))
  expect([...zip.keys()]).toEqual(['board.json', 'pictures/pixels'])
  const json = JSON.parse(await (await zip.get('board.json')!()).text())
  expect(Object.keys(json)).toEqual(['format', 'version', 'title', 'shapes'])
})

test('a file of version 1 still opens', async () => {
  const { board, title } = await opened(readFileSync(new URL('version-1.meshboard', import.meta.url)))
  expect([title, board.size]).toEqual(['Every shape', 9])
  expect(board.get('a')).toMatchObject({ text: 'Größe', fill: 'blue', frame: 'frame', groups: ['pair'] })
  expect(board.get('arrow')).toMatchObject({ start: { shape: 'a' }, end: { shape: 'b' } })
  expect(board.get('pen')).toMatchObject({ width: 100, ink: expect.any(Uint8Array) })
})

const many = async () => {
  const { shapes, ...drawing } = await opened(
    scene(Array.from({ length: 3500 }, (_, x) => box(`${x}`, { x }))),
  )
  return { ...drawing, shapes }
}

test('an import of many batches is one undo step', async () => {
  const board = newBoard()
  board.edit((edit) => edit.add([{ type: 'rectangle' }]))
  await addTo(board, await many())
  expect(board.size).toBe(3501)
  board.history.undo()
  expect(board.size).toBe(1)
})

test('a cancelled import leaves nothing on the board, or to redo', async () => {
  const [board, stopper] = [newBoard(), new AbortController()]
  board.onChange(() => stopper.abort())
  await expect(addTo(board, await many(), { ...UNWATCHED, signal: stopper.signal })).rejects.toThrow()
  expect([board.size, board.history.canUndo, board.history.canRedo]).toEqual([0, false, false])
})

test('cancelling an import keeps what was drawn meanwhile', async () => {
  const [board, stopper] = [newBoard(), new AbortController()]
  const stop = board.onChange(() => {
    stop()
    queueMicrotask(() => board.edit((edit) => edit.add([{ id: 'mine', type: 'ellipse' }])))
    stopper.abort()
  })
  await expect(addTo(board, await many(), { ...UNWATCHED, signal: stopper.signal })).rejects.toThrow()
  expect(board.all().map(({ id }) => id)).toEqual(['mine'])
})

test('a drawing keeps its coordinates unless it would cover something', async () => {
  const drawing = await opened(scene([box('a', { x: 30, y: 40 })]))
  const cornerOn = async (board = newBoard(), at = null as null | { x: number; y: number }) =>
    (await place([drawing], board, at))!.drawings[0]!.shapes[0]!
  expect(await cornerOn()).toMatchObject({ x: 30, y: 40 })
  expect((await cornerOn(drawing.board)).x).toBeGreaterThan(230)
  expect(await cornerOn(drawing.board, { x: 0, y: 0 })).toMatchObject({ x: -100, y: -50 })
})
