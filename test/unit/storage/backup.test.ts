import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { accessFrom } from '../../../app/core/access/keys'
import { writeSuccession } from '../../../app/core/access/succession'
import { restoreBackup } from '../../../app/core/storage/backup-reader'
import { gatherBackup } from '../../../app/core/storage/backup-writer'
import { deleteBoard, duplicateBoard, renameBoard, setBinned } from '../../../app/core/storage/board-actions'
import { listBoards } from '../../../app/core/storage/library'
import { listVersions } from '../../../app/core/storage/versions'
import { eventually, newAccess, openTab, switchBrowser } from './browser'

const job = { signal: new AbortController().signal, report: () => {} }
const backUp = async (tab) => (await gatherBackup(tab.stored, job)).entries
const restore = (entries) =>
  restoreBackup(new Map(entries.map(({ name, content }) => [name, async () => content])), job)

async function boardWith(count, access?) {
  const tab = await openTab(access)
  tab.add(count)
  await tab.saved()
  return tab
}

test('an empty browser gets back every board with its ownership, pictures and versions', async () => {
  const guest = await boardWith(2, accessFrom(newAccess().editor))
  const own = await boardWith(1)
  await own.addPicture('photo')
  own.board.setTitle('Mine')
  await own.stored.keepVersion(own.board.all(), 'restore')
  await own.saved()
  const entries = await backUp(own)
  await switchBrowser()

  expect(await restore(entries)).toEqual({ restored: 2, damaged: 0 })

  expect((await listBoards()).map(({ title, role }) => `${title}:${role}`).sort()).toEqual([
    ':editor',
    'Mine:owner',
  ])
  const { stored, board } = await openTab(accessFrom(own.access.editor))
  expect([stored.access.get().role, board.size, (await stored.blobs.get('photo')).type]).toEqual([
    'owner',
    2,
    'image/png',
  ])
  expect(await listVersions(await stored.database())).toHaveLength(1)
  expect((await openTab(guest.access)).board.size).toBe(2)
})

test('restoring rolls back neither changes, deletions, titles nor keys', async () => {
  const tab = await boardWith(3)
  tab.board.setTitle('Old')
  await tab.saved()
  const entries = await backUp(tab)
  tab.board.edit((edit) => edit.remove([tab.board.all()[0].id]))
  tab.add(5)
  tab.board.setTitle('New')
  const next = newAccess()
  tab.stored.moveTo(next)
  await tab.saved()

  await restore(entries)

  expect(await listBoards()).toMatchObject([{ title: 'New', rooms: [next.room, tab.access.room] }])
  expect((await openTab(next)).board.size).toBe(7)
})

test('a newer backup shows up in the tab that has the board open', async () => {
  const elsewhere = await boardWith(3)
  const entries = await backUp(elsewhere)
  await switchBrowser()
  const tab = await boardWith(1, elsewhere.access)

  await restore(entries)

  await eventually(() => tab.board.size).toBe(4)
})

test('a backup from after a reset takes over the board under its old keys', async () => {
  const tab = await boardWith(3)
  const next = newAccess()
  writeSuccession(tab.stored.doc, tab.access, next)
  tab.stored.moveTo(next)
  await tab.saved()
  const entries = await backUp(tab)
  await switchBrowser()
  await (await boardWith(1, tab.access)).stored.close()

  await restore(entries)

  expect(await listBoards()).toHaveLength(1)
  expect((await openTab(next)).board.size).toBe(4)
})

test('a viewer’s backup cannot write to a board that this browser can edit', async () => {
  const access = newAccess()
  const forger = await openTab(accessFrom(access.viewer))
  forger.stored.doc.getMap('shapes').set('forged', { type: 'rectangle' })
  await forger.saved()
  const entries = await backUp(forger)
  await switchBrowser()
  await boardWith(1, access)

  await restore(entries)

  expect((await openTab(access)).board.size).toBe(1)
})

test('a backup holds the changes that a full store refused', async () => {
  const tab = await boardWith(1)
  const add = vi.spyOn(IDBObjectStore.prototype, 'add').mockImplementation(() => {
    throw new DOMException('', 'QuotaExceededError')
  })
  tab.add(2)
  const entries = await backUp(tab)
  add.mockRestore()
  await switchBrowser()

  await restore(entries)

  expect((await openTab(tab.access)).board.size).toBe(3)
})

test('a file of another kind or a later format is refused by name', async () => {
  await expect(restore([])).rejects.toThrow('not a Meshboard backup')
  const content = new Blob([JSON.stringify({ format: 'meshboard-backup', version: 2, boards: 1 })])
  await expect(restore([{ name: 'backup.json', content }])).rejects.toThrow('A newer Meshboard')
})

test('a garbled board is counted or restored, and never harms the next', async () => {
  const sound = await boardWith(2)
  const entries = await backUp(await boardWith(3))
  const place = entries.findIndex(({ name }) => name === 'boards/0/board.msgpack')
  const bytes = new Uint8Array(await entries[place].content.arrayBuffer())
  const isSoundFirst = (await listBoards())[0].id === sound.access.room
  const edits = fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 })
  const property = fc.asyncProperty(edits, async (changes) => {
    await switchBrowser()
    const garbled = bytes.slice()
    for (const [at, value] of changes) garbled[at] = value
    const { restored, damaged } = await restore(
      entries.with(place, { ...entries[place], content: new Blob([garbled]) }),
    )
    expect(restored + damaged).toBe(2)
    const other = (await listBoards()).filter(({ id }) => (id === sound.access.room) !== isSoundFirst)
    expect(other).toHaveLength(1)
  })
  await fc.assert(property, { seed: 5, numRuns: 100 })
})

test('a closed board can be renamed, duplicated, binned and deleted', async () => {
  const tab = await boardWith(2)
  await tab.stored.close()
  const [record] = await listBoards()

  await renameBoard(record, 'Renamed')
  await duplicateBoard(record, 'Twin')
  await setBinned(record, true)
  const reopened = await openTab(tab.access)
  expect([reopened.board.title.get(), reopened.stored.record.get().binnedAt]).toEqual(['Renamed', null])
  await reopened.stored.close()
  await deleteBoard(record)

  expect(await listBoards()).toMatchObject([{ title: 'Twin' }])
  expect(await indexedDB.databases()).toHaveLength(2)
})
