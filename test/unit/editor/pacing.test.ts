import { expect, test, vi } from 'vitest'
import { whenAssetsLoaded } from '../../../app/core/board/drawing/pending-assets'
import { Pacer } from '../../../app/core/board/pacer'
import { watchForVersions } from '../../../app/core/storage/versions/version-moments'
import { monkey, perform } from './monkey'
import { measure, path, syncedEditors } from './test-editor'

// Two runs are compared, so ids must repeat.
const ids = vi.hoisted(() => ({ made: 0 }))
vi.mock('../../../app/core/board/new-id', () => ({
  newId: () => (Math.imul(++ids.made, 0x9e3779b1) >>> 0).toString(36),
}))

/** The date stands still, since its passing adds stamps to a document. */
const editorsAtOneTime = () =>
  syncedEditors(2, measure, Array(2).fill({ author: () => ({ device: '', name: '', at: 0 }) }))

/** To these editors, a change to more than `mostAtOnce` shapes is a large one. */
function pacedEditors(mostAtOnce) {
  const editors = editorsAtOneTime()
  for (const { board } of editors) board.pace = new Pacer(board, () => true, mostAtOnce)
  return editors
}

async function withBoxes() {
  const [mine, theirs] = pacedEditors(2)
  for (const x of [0, 200, 400]) mine.box(x, 0)
  await whenAssetsLoaded()
  return [mine.press('V', 'Mod+A'), theirs]
}

const fillsOf = ({ shapes }) => shapes.map(({ fill }) => fill)

test('a large edit is one update at once, and is shown later in one piece, here and to a colleague', async () => {
  const editors = await withBoxes()
  const updates = vi.fn()
  editors[0].doc.on('update', updates)
  const shown = editors.map(({ board }) => {
    const sizes = []
    board.onChange((changes) => sizes.push(changes.length))
    return sizes
  })

  editors[0].style({ fill: 'red' })
  expect(updates).toHaveBeenCalledOnce()
  expect(editors.flatMap(fillsOf)).toEqual(Array(6).fill('blue'))

  await whenAssetsLoaded()
  expect(editors.flatMap(fillsOf)).toEqual(Array(6).fill('red'))
  expect(shown).toEqual([[3], [3]])
})

test('undo takes back a large edit that is not shown yet, and no other', async () => {
  const [mine] = await withBoxes()
  mine.style({ fill: 'red' }).press('Mod+Z')
  await whenAssetsLoaded()
  expect(fillsOf(mine)).toEqual(['blue', 'blue', 'blue'])
})

test('dropped shapes stay where they were let go until the board shows them there', async () => {
  const [mine] = await withBoxes()
  mine.drag(path('50,30 50,330')).pointer('move', [60, 340])
  expect(mine.editor.overlay.get().lifted.ids.size).toBe(3)

  await whenAssetsLoaded()
  expect(mine.editor.overlay.get().lifted).toBe(null)
  expect(mine.shapes.map(({ y }) => y)).toEqual([300, 300, 300])
})

test('undoing a large deletion selects what came back', async () => {
  const [mine] = await withBoxes()
  mine.press('Delete', 'Mod+Z')
  await whenAssetsLoaded()
  expect(mine.selected).toHaveLength(3)
})

test('the version from before a deletion has a large change that came just before it', async () => {
  const [mine, theirs] = await withBoxes()
  const versions = new Map()
  watchForVersions(
    theirs.board,
    () => 0,
    (shapes, reason) => versions.set(reason, { shapes }),
  )
  const all = mine.selected
  mine.style({ fill: 'red' }).board.edit((edit) => edit.erase(all))
  await whenAssetsLoaded()
  expect(fillsOf(versions.get('deletion'))).toEqual(['red', 'red', 'red'])
})

test('text is measured again for a font that arrives before a large change is shown', async () => {
  let em = 0.5
  const [mine] = syncedEditors(1, (text) => text.length * em)
  mine.board.pace = new Pacer(mine.board, () => true, 0)
  mine.board.pace.gradually(() => mine.board.edit((edit) => edit.add([{ type: 'text', text: 'Wide' }])))
  // A transaction has all that is waiting read.
  mine.doc.transact(() => {})
  em = 1
  mine.board.remeasure()
  await whenAssetsLoaded()
  expect(mine.last.width).toBe(4 * mine.last.fontSize)
})

test.each([1, 2, 3])('random input gives the same board however it is paced (seed %i)', async (seed) => {
  async function play(editors) {
    ids.made = seed * 1e6
    for (const [step, action] of monkey(seed, 300).entries()) {
      const app = editors[Math.floor(step / 7) % 2]
      if (step % 5 === 0) await whenAssetsLoaded()
      // As a page does at each key and press.
      app.board.pace.catchUp()
      if (app.board.size <= 60) perform(app, action)
    }
    await whenAssetsLoaded()
    return editors.map(({ shapes, selected }) => ({ shapes, selected }))
  }
  // The first run fetches the parts of the layout that load on demand.
  await play(editorsAtOneTime())
  expect(await play(pacedEditors(0))).toEqual(await play(editorsAtOneTime()))
})
