import fc from 'fast-check'
import { expect, test } from 'vitest'
import { accessFrom } from '../../../app/core/access/keys'
import { noteSuccession } from '../../support/succession'
import { backupDigest } from '../../../app/core/storage/backup/backup-digest'
import { openBackup } from '../../../app/ui/home/backup-file'
import { restoreBackup } from '../../../app/core/storage/backup/backup-reader'
import { gatherBackup } from '../../../app/core/storage/backup/backup-writer'
import {
  deleteBoard,
  duplicateBoard,
  renameBoard,
  setBinned,
} from '../../../app/core/storage/library/board-actions'
import { withBoardDatabase } from '../../../app/core/storage/board-database'
import { listBoards } from '../../../app/core/storage/library/library'
import { ownItems } from '../../../app/core/storage/saved-items'
import { listVersions, nameVersion } from '../../../app/core/storage/versions/versions'
import { eventually, faults, newAccess, onEveryStore, openTab, store, switchDevice } from './tabs'

const job = { signal: new AbortController().signal, report: () => {} }
const backUp = async (tab) => (await gatherBackup(tab.stored.store, job, tab.stored)).entries
const restore = (entries) =>
  restoreBackup(store, new Map(entries.map(({ name, content }) => [name, async () => content])), job)

async function boardWith(count, access?) {
  const tab = await openTab(access)
  tab.add(count)
  await tab.saved()
  return tab
}

const keyOfNotes = ({ access }) => `meshboard.private.${access.room}`
const privateNote = (id) => ({ id, round: 'one', text: id, fill: 'yellow', frame: null, x: 0, y: 0 })
const writeNotes = (tab, ...ids) =>
  store.settings.setItem(keyOfNotes(tab), JSON.stringify(ids.map(privateNote)))
const notesOf = (tab) => JSON.parse(store.settings.getItem(keyOfNotes(tab))).map(({ id }) => id)

test('a picture is no backup, and only a zip can be a damaged one', async () => {
  await expect(openBackup(new Blob(['\x89PNG']), job)).rejects.toThrow('not a Meshboard backup')
  await expect(openBackup(new Blob(['PK\x03\x04']), job)).rejects.toThrow('damaged')
})

onEveryStore(() => {
  test('My library is in a backup with its pictures, and a name that was given since stands', async () => {
    const item = { name: 'Logo', savedAt: 1, shapes: 'saved' }
    const before = await backupDigest(store)
    await ownItems(store).put('one', item, new Map([['hash', new Blob(['pixels'], { type: 'image/png' })]]))
    await ownItems(store).put('two', item, new Map())
    expect(await backupDigest(store)).not.toBe(before)
    const { entries } = await gatherBackup(store, job)
    await ownItems(store).delete('one')
    await ownItems(store).put('two', { ...item, name: 'Renamed' })

    expect(
      await restore([...entries, { name: 'library/2.msgpack', content: new Blob(['cut']) }]),
    ).toMatchObject({ damaged: 1 })

    expect([...(await ownItems(store).all()).values()].map(({ name }) => name)).toEqual(['Logo', 'Renamed'])
    expect(await (await ownItems(store).picture('one', 'hash')).text()).toBe('pixels')
  })

  test('a backup says which boards lack pictures, open or closed', async () => {
    const [closed, whole, open] = [await openTab(), await openTab(), await openTab()]
    const addMissing = (tab, blob) => tab.add(1, { type: 'image', image: { blob, width: 9, height: 9 } })
    for (const tab of [closed, whole, open]) await tab.addPicture('here')
    for (const [tab, blob] of [[closed, 'a'], [closed, 'b'], [open, 'c']]) addMissing(tab, blob) // prettier-ignore
    for (const tab of [closed, whole, open]) await tab.saved()

    const { lacking } = await gatherBackup(open.stored.store, job, open.stored)

    expect(Object.fromEntries(lacking.map(({ record, pictures }) => [record.id, pictures]))).toEqual({
      [closed.access.room]: 2,
      [open.access.room]: 1,
    })
  })

  test('private notes join those of another device, apart from any that were revealed and deleted since', async () => {
    const tab = await boardWith(1)
    writeNotes(tab, 'unrevealed', 'revealed')
    const entries = await backUp(tab)
    await switchDevice()
    const other = await boardWith(1, tab.access)
    other.add(1, { id: 'revealed' })
    other.board.edit((edit) => edit.remove(['revealed']))
    await other.saved()
    writeNotes(other, 'own')

    await restore(entries)
    await restore(entries)

    expect(notesOf(other)).toEqual(['own', 'unrevealed'])
  })

  test('a private note that its writer has thrown away does not come back from their backup', async () => {
    const tab = await boardWith(1)
    writeNotes(tab, 'kept', 'regretted')
    const entries = await backUp(tab)
    writeNotes(tab, 'kept')

    await restore(entries)

    expect(notesOf(tab)).toEqual(['kept'])
  })

  test('the backup file is due again after a version, its naming, a picture or a private note', async () => {
    const tab = await boardWith(1)
    const database = await tab.stored.database()
    const digests = new Set([await backupDigest(store), await backupDigest(store)])
    for (const change of [
      () => tab.stored.keepVersion(tab.board.all(), 'automatic'),
      async () => nameVersion(database, (await listVersions(database))[0], 'Draft'),
      () => tab.stored.blobs.put('late', new Blob(['late'])),
      () => writeNotes(tab, 'idea'),
      () => (tab.add(), tab.saved()),
    ]) {
      await change()
      digests.add(await backupDigest(store))
    }
    expect(digests.size).toBe(6)
  })

  test('a board that is deleted for ever stays so although another tab has it open, until that puts it back', async () => {
    const tab = await boardWith(2)

    await deleteBoard(store, tab.stored.record.get())
    tab.add()
    tab.clock.advance(5000)

    await eventually(() => tab.stored.saveState.get()).toEqual({ name: 'failed', cause: 'deleted' })
    expect(await listBoards(store)).toEqual([])
    await tab.stored.putBack()
    await eventually(() => (tab.clock.advance(2000), tab.stored.isSaved.get())).toBe(true)
    expect([(await listBoards(store)).length, (await openTab(tab.access)).board.size]).toEqual([1, 3])
  })

  test('an empty device gets back every board with its ownership, pictures and versions', async () => {
    const guest = await boardWith(2, accessFrom(newAccess().editor))
    const own = await boardWith(1)
    await own.addPicture('photo')
    own.board.edit((edit) => edit.setTitle('Mine'))
    await own.stored.keepVersion(own.board.all(), 'restore')
    await own.saved()
    const entries = await backUp(own)
    await switchDevice()

    expect(await restore(entries)).toEqual({ restored: 2, damaged: 0, withoutNotes: 0 })

    expect((await listBoards(store)).map(({ title, role }) => `${title}:${role}`).sort()).toEqual([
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
    tab.board.edit((edit) => edit.setTitle('Old'))
    await tab.saved()
    const entries = await backUp(tab)
    tab.board.edit((edit) => edit.remove([tab.board.all()[0].id]))
    tab.add(5)
    tab.board.edit((edit) => edit.setTitle('New'))
    const next = newAccess()
    tab.stored.moveTo(next)
    await tab.saved()

    await restore(entries)

    expect(await listBoards(store)).toMatchObject([{ title: 'New', rooms: [next.room, tab.access.room] }])
    expect((await openTab(next)).board.size).toBe(7)
  })

  test('a newer backup shows up in the tab that has the board open', async () => {
    const elsewhere = await boardWith(3)
    const entries = await backUp(elsewhere)
    await switchDevice()
    const tab = await boardWith(1, elsewhere.access)

    await restore(entries)

    await eventually(() => tab.board.size).toBe(4)
  })

  test('a backup from after a reset takes over the board under its old keys', async () => {
    const tab = await boardWith(3)
    const next = newAccess()
    noteSuccession(tab.stored.doc, tab.access, next)
    tab.stored.moveTo(next)
    await tab.saved()
    const entries = await backUp(tab)
    await switchDevice()
    await (await boardWith(1, tab.access)).stored.close()

    await restore(entries)

    expect(await listBoards(store)).toHaveLength(1)
    expect((await openTab(next)).board.size).toBe(4)
  })

  test('a viewer’s backup cannot write to a board that this browser can edit', async () => {
    const access = newAccess()
    const forger = await openTab(accessFrom(access.viewer))
    forger.stored.doc.getMap('shapes').set('forged', { type: 'rectangle' })
    await forger.saved()
    const entries = await backUp(forger)
    await switchDevice()
    await boardWith(1, access)

    await restore(entries)

    expect((await openTab(access)).board.size).toBe(1)
  })

  test('a backup holds the changes that a full store refused', async () => {
    const tab = await boardWith(1)
    faults.write = 'QuotaExceededError'
    tab.add(2)
    const entries = await backUp(tab)
    faults.write = ''
    await switchDevice()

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
    const isSoundFirst = (await listBoards(store))[0].id === sound.access.room
    const edits = fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 })
    const property = fc.asyncProperty(edits, async (changes) => {
      await switchDevice()
      const garbled = bytes.slice()
      for (const [at, value] of changes) garbled[at] = value
      const { restored, damaged } = await restore(
        entries.with(place, { ...entries[place], content: new Blob([garbled]) }),
      )
      expect(restored + damaged).toBe(2)
      const other = (await listBoards(store)).filter(({ id }) => (id === sound.access.room) !== isSoundFirst)
      expect(other).toHaveLength(1)
    })
    await fc.assert(property, { seed: 5, numRuns: 100 })
  })

  test('a closed board can be renamed, duplicated, binned and deleted', async () => {
    const tab = await boardWith(2)
    await tab.stored.close()
    const [record] = await listBoards(store)

    await renameBoard(store, record, 'Renamed')
    await duplicateBoard(store, record, 'Twin')
    await setBinned(store, record, true)
    const reopened = await openTab(tab.access)
    expect([reopened.board.title.get(), reopened.stored.record.get().binnedAt]).toEqual([
      'Renamed',
      expect.any(Number),
    ])
    await reopened.stored.putBack()
    expect(reopened.stored.record.get().binnedAt).toBe(null)
    await reopened.stored.close()
    await deleteBoard(store, record)

    expect(await listBoards(store)).toMatchObject([{ title: 'Twin' }])
    expect(await withBoardDatabase(store, record.id, (database) => database.keys('updates'))).toEqual([])
  })
})
