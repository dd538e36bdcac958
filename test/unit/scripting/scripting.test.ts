import { describe, expect, test, vi } from 'vitest'
import { scriptingApi } from '../../../app/core/scripting/meshboard'
import { syncedEditors, TestEditor } from '../editor/test-editor'

async function scripted({ board } = new TestEditor()) {
  const api = scriptingApi(Promise.resolve({ board, ports: {} }))
  await api.ready
  return Object.assign(api, { board, shape: (id) => api.shapes().find((shape) => shape.id === id) })
}

const box = (id, x, more = {}) => ({ id, type: 'rectangle', x, y: 0, width: 100, height: 60, ...more })

test('a note needs only its words, and a call is one undo step', async () => {
  const api = await scripted()
  const ids = api.add([{ type: 'note', x: 0, y: 0, text: 'Build 412 is green' }, box('b', 300)])
  expect(api.shapes()).toMatchObject([
    { id: ids[0], width: 200, height: 200, text: 'Build 412 is green' },
    { id: 'b' },
  ])
  api.board.history.undo()
  expect(api.shapeCount()).toBe(0)
})

test('an arrow is tied by plain ids, of the same call too, and follows its shapes', async () => {
  const api = await scripted()
  api.add([box('a', 0)])
  const [arrow] = api.add([{ type: 'arrow', start: 'a', end: 'b', route: 'elbow' }, box('b', 300)])
  expect(api.shape(arrow)).toMatchObject({ start: 'a', end: 'b', route: 'elbow', path: [{ x: 106, y: 30 }, { x: 294, y: 30 }] }) // prettier-ignore
  api.update('b', { y: 100 })
  expect(api.shape(arrow).path).toHaveLength(3)
  api.remove(['b'])
  expect([api.shape(arrow).end, api.shape(arrow).path.at(-1)]).toEqual([undefined, { x: 294, y: 130 }])
})

test('a shape tells its frame, and goes when that is removed', async () => {
  const api = await scripted()
  api.add([{ id: 'f', type: 'frame', x: -20, y: -20 }, box('a', 0), box('far', 5000)])
  expect(api.shapes().map(({ frame }) => frame)).toEqual([undefined, 'f', undefined])
  api.remove(['f', 'never there'])
  expect(api.shapes()).toMatchObject([{ id: 'far' }])
})

test('a table takes and gives its rows, as one shape', async () => {
  const api = await scripted()
  const rows = [['Who', 'What'], ['Ada', '']] // prettier-ignore
  const [id] = api.add([{ type: 'table', x: 10, y: 20, rows }])
  expect([api.shapes(), api.shapeCount()]).toEqual([
    [{ id, type: 'table', x: 10, y: 20, width: 320, height: 80, rows }],
    1,
  ])
  const changes = []
  api.onChange((change) => changes.push(change))
  api.update(id, { rows: [['Who', 'What', 'When']], x: 50 })
  expect(api.shape(id)).toMatchObject({ x: 50, width: 480, height: 40, rows: [['Who', 'What', 'When']] })
  api.remove([id])
  expect([api.board.size, changes]).toMatchObject([0, [{ added: [], updated: [id], removed: [] }, { updated: [], removed: [id] }]]) // prettier-ignore
})

test('Markdown goes in and comes out, and the text stays plain', async () => {
  const api = await scripted()
  const [id] = api.add([{ type: 'text', markdown: '# Plan\n\n- **Ship** it' }])
  expect(api.shape(id)).toMatchObject({ text: 'Plan\nShip it', markdown: '# Plan\n\n- **Ship** it' })
  api.update(id, { markdown: 'Plan' })
  expect(api.shape(id)).toMatchObject({ text: 'Plan', markdown: 'Plan' })
})

describe('a bad field throws an error that names it, and nothing changes', () => {
  test.each([
    ['type', { type: 'blob' }],
    ['x', { x: 1e12 }],
    ['width', { width: -1 }],
    ['text', { text: 7 }],
    ['colour', { colour: 'red' }],
    ['minX', { minX: 3 }],
    ['markdown', { markdown: [] }],
    ['rows', { rows: [['a']] }],
    ['frame', { frame: 'nowhere' }],
    ['start', { start: 'a' }],
    ['id', { id: 'a' }],
  ])('%s', async (field, fields) => {
    const api = await scripted()
    api.add([box('a', 0), box('b', 200)])
    const before = api.shapes()
    expect(() => api.add([box('fine', 400), { ...box('c', 600), ...fields }])).toThrow(`“${field}”`)
    expect(() => api.update('b', { y: 5, ...fields })).toThrow(`“${field}”`)
    expect(api.shapes()).toEqual(before)
  })

  test('and so does a shape that is not there, and a view link', async () => {
    const api = await scripted()
    expect(() => api.update('gone', { x: 1 })).toThrow('gone')
    expect(() => api.add([{ type: 'arrow', start: 'gone', end: 'gone' }])).toThrow('“start”')
    const viewer = await scripted(new TestEditor(undefined, true))
    for (const call of [() => viewer.add([]), () => viewer.update('a', {}), () => viewer.remove([])])
      expect(call).toThrow('can only view')
  })
})

test('a listener hears what changed and where, may edit or fail, and can stop', async () => {
  const [mine, theirs] = await Promise.all(syncedEditors(2).map(scripted))
  const heard = []
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  mine.onChange(() => mine.add(null))
  mine.onChange(({ added, local }) => !local && added.includes('a') && mine.update('a', { text: 'Seen' }))
  const stop = mine.onChange((change) => heard.push(change))
  theirs.add([box('a', 0)])
  await Promise.resolve()
  mine.remove(['a'])
  stop()
  mine.add([box('b', 0)])
  expect(heard).toEqual([
    { added: ['a'], updated: [], removed: [], local: false },
    { added: [], updated: ['a'], removed: [], local: true },
    { added: [], updated: [], removed: ['a'], local: true },
  ])
  expect([theirs.shapeCount(), logged.mock.calls.length]).toEqual([1, 4])
  logged.mockRestore()
})
