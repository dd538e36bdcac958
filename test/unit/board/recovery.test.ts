import { describe, expect, test } from 'vitest'
import * as Y from 'yjs'
import { Board } from '../../../app/core/board/board'
import { editsLeftBy, settleEdit, shapesMadeBy } from '../../../app/core/board/cut-short'
import {
  bringBackDeleted,
  bringBackFrom,
  comparing,
  eraseDeleted,
  recentlyDeleted,
  restoreShapes,
} from '../../../app/core/board/recovery'
import { describeRollBack } from '../../../app/ui/history/wording'
import { measure } from '../editor/test-editor'

const HOUR = 3600_000
const noPause = async () => {}
const send = (from, to) => Y.applyUpdate(to.doc, Y.encodeStateAsUpdate(from.doc))
const note = (id, fields = {}) => ({
  id,
  type: 'note',
  text: id,
  width: 200,
  height: 200,
  frame: null,
  ...fields,
})
const add = (board, ...shapes) => board.edit((edit) => edit.add(shapes))
const remove = (board, ...ids) => board.edit((edit) => edit.remove(ids))
const idsOf = (shapes) => shapes.map(({ id }) => id).sort()

/** Someone's board, which begins as a copy of another. */
function boardOf(name, from?, at = HOUR) {
  const board = new Board(new Y.Doc(), { measure, author: () => ({ device: name, name, at }) })
  if (from) send(from, board)
  return board
}

const table = [
  { id: 'table', type: 'table', x: 2000 },
  {
    id: 'cell',
    type: 'cell',
    frame: 'table',
    x: 2000,
    width: 100,
    height: 40,
    text: 'A1',
    slot: ['a0', 'a0'],
  },
]

describe('Recently deleted', () => {
  test('says who deleted what and when, the latest first', () => {
    const ana = boardOf('Ana')
    add(ana, note('a'), note('b'), note('c'), { id: 'blank', type: 'text' })
    remove(ana, 'a', 'blank')
    const ben = boardOf('Ben', ana, 2 * HOUR)
    remove(ben, 'b', 'c')
    send(ben, ana)
    expect(recentlyDeleted(ana).map(({ by, shapes }) => [by.name, by.at, idsOf(shapes)])).toEqual([
      ['Ben', 2 * HOUR, ['b', 'c']],
      ['Ana', HOUR, ['a']],
    ])
  })

  test('brings back what is chosen, a table with its cells, and leaves newer work alone', () => {
    const board = boardOf('Ana')
    add(board, note('a'), note('b'), ...table)
    remove(board, 'a', 'b', 'table', 'cell')
    add(board, note('newer'))
    expect(idsOf(recentlyDeleted(board)[0].shapes)).toEqual(['a', 'b', 'table'])

    bringBackDeleted(board, new Set(['a', 'table']))

    expect(idsOf(board.all())).toEqual(['a', 'cell', 'newer', 'table'])
    expect(board.get('cell').frame).toBe('table')
    expect(idsOf(recentlyDeleted(board)[0].shapes)).toEqual(['b'])
  })

  test('deletes for good from everyone’s document, but not what has been brought back meanwhile', () => {
    const ana = boardOf('Ana')
    add(ana, note('a', { text: 'My secret' }), note('b'))
    remove(ana, 'a', 'b')
    const ben = boardOf('Ben', ana)
    bringBackDeleted(ben, new Set(['b']))
    send(ben, ana)

    eraseDeleted(ana, new Set(['a', 'b']))
    send(ana, ben)

    expect([recentlyDeleted(ben), idsOf(ben.all())]).toEqual([[], ['b']])
    expect(Buffer.from(Y.encodeStateAsUpdate(ben.doc)).includes('My secret')).toBe(false)
  })
})

describe('a version', () => {
  function boardAndVersion() {
    const board = boardOf('Ana')
    add(
      board,
      { id: 'frame', type: 'frame', width: 900, height: 900 },
      note('a', { frame: 'frame' }),
      note('b'),
      note('c'),
      ...table,
    )
    const version = boardOf('Ana', board)
    remove(board, 'frame', 'a', 'table', 'cell')
    board.edit((edit) => ['b', 'c'].forEach((id) => edit.update(id, { fill: 'green' })))
    add(board, note('Newest idea'))
    return { board, version, compare: comparing(board, version) }
  }

  test('gives back chosen shapes as one undo step, and nothing else changes', async () => {
    const { board, version, compare } = boardAndVersion()
    await bringBackFrom(board, version, new Set(['a', 'b', 'table']), noPause)
    expect(Object.values(compare()).map(idsOf)).toEqual([['frame'], ['a', 'c'], ['Newest idea']])
    expect(board.get('a').frame).toBe(null)
    board.history.undo()
    expect(idsOf(board.all())).toEqual(['Newest idea', 'b', 'c'])
  })

  test('says what a roll-back to it would remove, and nothing if that is nothing', async () => {
    const { board, version, compare } = boardAndVersion()
    expect(describeRollBack(compare())).toContain(
      'This removes 1 shape added since (Newest idea). This takes back changes to 2 shapes.',
    )
    await restoreShapes(board, version.all(), noPause)
    remove(board, 'b')
    expect(describeRollBack(compare())).toBe('')
  })
})

describe('a large edit whose program is killed', () => {
  const many = Array(3500).fill({ type: 'rectangle', width: 9, height: 9 })

  /** What the next opening finds, if the tab ends in the edit's second pause. */
  async function reopenedAfter(board, begin) {
    let [pauses, reopened] = [0, null]
    await begin(async () => {
      if (++pauses === 1) add(board, note('meanwhile'))
      if (pauses === 2) reopened = boardOf('Ana', board)
    })
    return reopened
  }

  const importInto = (board) => (pause) => board.editInBatches(many, (edit, batch) => edit.add(batch), pause)

  test('is found on its own device, and exactly its shapes can be removed', async () => {
    const board = boardOf('Ana')
    add(board, note('before'))
    const reopened = await reopenedAfter(board, importInto(board))
    const [unfinished] = editsLeftBy(reopened, 'Ana')
    expect(unfinished).toMatchObject({ done: 2000, total: 3500 })
    expect(editsLeftBy(reopened, 'Ben')).toEqual([])

    settleEdit(reopened, unfinished, 'remove')

    expect([idsOf(reopened.all()), editsLeftBy(reopened, 'Ana')]).toEqual([['before', 'meanwhile'], []])
  })

  test('is found if it was a roll-back, whose shapes are not its own to remove', async () => {
    const board = boardOf('Ana')
    const ids = add(board, ...many)
    const version = board.all()
    remove(board, ...ids)
    const reopened = await reopenedAfter(board, (pause) => restoreShapes(board, version, pause))
    const [unfinished] = editsLeftBy(reopened, 'Ana')
    expect(shapesMadeBy(reopened, unfinished)).toEqual([])

    settleEdit(reopened, unfinished, 'keep')

    expect([reopened.size, editsLeftBy(reopened, 'Ana')]).toEqual([2001, []])
  })

  test('is not confused with one that was finished, undone or cancelled', async () => {
    const board = boardOf('Ana')
    await importInto(board)(noPause)
    board.history.undo()
    await expect(importInto(board)(() => Promise.reject(new Error('Stop')))).rejects.toThrow('Stop')
    expect(editsLeftBy(boardOf('Ana', board), 'Ana')).toEqual([])
  })
})
