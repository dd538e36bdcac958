import { describe, expect, test } from 'vitest'
import * as Y from 'yjs'
import { accessFrom } from '../../../app/core/access/keys'
import { noteSuccession } from '../../support/succession'
import { collectBlobs, GRACE_MILLISECONDS } from '../../../app/core/storage/pictures/blobs'
import { readMiniature, writeMiniature } from '../../../app/core/storage/pictures/miniatures'
import { copyBoard } from '../../../app/core/storage/library/copy-board'
import { listBoards } from '../../../app/core/storage/library/library'
import { deleteVersion, listVersions, nameVersion } from '../../../app/core/storage/versions/versions'
import { accessOf, eventually, faults, newAccess, onEveryStore, openTab, store } from './tabs'

const textOf = async (blob) => (await blob)?.text()

onEveryStore(() => {
  describe('saving', () => {
    test('a change is unsaved until its transaction completes, and is there on reopening', async () => {
      const tab = await openTab()
      tab.add(3)
      tab.board.edit((edit) => edit.setTitle('Plan'))
      expect(tab.stored.isSaved.get()).toBe(false)
      await tab.saved()

      expect((await openTab(tab.access)).board.size).toBe(3)
      expect(await listBoards(store)).toMatchObject([{ title: 'Plan', role: 'owner' }])
    })

    test('200 openings with no edit leave the board and its record as they were', async () => {
      const first = await openTab()
      first.add(3)
      await first.saved()
      await first.close()
      async function storedOnOpening() {
        const tab = await openTab(first.access)
        const stored = [await (await tab.stored.database()).entries('updates'), await listBoards(store)]
        await tab.close()
        return stored
      }
      const before = await storedOnOpening()

      for (let count = 0; count < 200; count++) expect(await storedOnOpening()).toEqual(before)
    })

    test('a tab that follows a reset while it reads its record stays in the new room', async () => {
      const tab = await openTab()
      tab.add()
      await tab.saved()
      const next = newAccess()
      const rooms = []
      tab.stored.access.listen(({ room }) => rooms.push(room))

      tab.stored.drop(await tab.stored.database())
      const reopening = tab.stored.database()
      tab.stored.moveTo(next)
      await reopening
      await tab.saved()

      expect(new Set(rooms)).toEqual(new Set([next.room]))
    })

    test('a board that never held anything is not listed', async () => {
      await openTab()
      expect(await listBoards(store)).toEqual([])
    })

    test('changes made while the store is full are written once it is not', async () => {
      const tab = await openTab()
      faults.write = 'QuotaExceededError'
      tab.add()
      await eventually(() => tab.stored.saveState.get()).toEqual({ name: 'failed', cause: 'full' })
      tab.add()
      faults.write = ''
      tab.clock.advance(2000)
      await tab.saved()

      expect((await openTab(tab.access)).board.size).toBe(2)
    })

    test('a board that opened without its store merges with it, and finds its owner, when it comes back', async () => {
      const first = await openTab()
      first.add()
      await first.saved()
      faults.open = 'SecurityError'
      const tab = await openTab(accessFrom(first.access.editor))
      tab.add()
      await new Promise(setImmediate)
      expect(tab.stored.saveState.get()).toEqual({ name: 'failed', cause: 'blocked' })
      faults.open = ''
      tab.clock.advance(2000)
      await tab.saved()

      expect(tab.stored.access.get().role).toBe('owner')
      expect((await openTab(first.access)).board.size).toBe(2)
    })

    test('steady editing does not put off compaction, and a second tab loses nothing by it', async () => {
      const one = await openTab()
      const two = await openTab(one.access)
      for (let count = 0; count < 210; count++) for (const tab of [one, two]) tab.add()
      await Promise.all([one.saved(), two.saved()])
      for (const tab of [one, two]) tab.clock.advance(2000)

      await eventually(one.rows).toBe(2)
      expect((await openTab(one.access)).board.size).toBe(420)
    })

    test('one flipped bit is noticed, and a copy recovers what came after it', async () => {
      const tab = await openTab()
      for (let count = 0; count < 5; count++) tab.add()
      await tab.saved()
      const database = await tab.stored.database()
      const row = await database.get('updates', 2)
      row[row.length - 12] ^= 1
      await database.write(['updates'], (rows) => rows.put('updates', 2, row))

      const reopened = await openTab(tab.access)
      expect([reopened.stored.isDamaged.get(), reopened.board.size]).toEqual([true, 1])
      expect((await openTab(accessOf(await copyBoard(store, reopened.stored)))).board.size).toBe(4)

      Y.applyUpdate(reopened.stored.doc, Y.encodeStateAsUpdate(tab.stored.doc))
      await reopened.saved()
      const repaired = await openTab(tab.access)
      expect([repaired.stored.isDamaged.get(), repaired.board.size]).toEqual([false, 5])
    })

    test('a viewer’s envelopes are there on reopening, less those that it removed', async () => {
      const access = accessFrom(newAccess().viewer)
      const tab = await openTab(access)
      const [kept, removed] = [new Uint8Array(120).fill(1), new Uint8Array(120).fill(2)]
      const shelf = tab.stored.envelopeStoreFor(access)
      shelf.add(kept)
      shelf.add(removed)
      shelf.remove([removed])
      await tab.saved()

      expect((await openTab(access)).stored.envelopeStoreFor(access).envelopes).toEqual([kept])
    })
  })

  describe('keys', () => {
    const roleFor = async (grant) => (await openTab(accessFrom(grant))).stored.access.get().role

    test('an owner’s edit link opens as the owner, and their view link as a viewer', async () => {
      const { access } = await openTab()
      expect([await roleFor(access.viewer), await roleFor(access.editor)]).toEqual(['viewer', 'owner'])
    })

    test('a reset keeps the board and its pictures, moves other tabs, and leads old links to the new room', async () => {
      const tab = await openTab()
      const watcher = await openTab(accessFrom(tab.access.viewer))
      await tab.addPicture('photo')
      const next = newAccess()
      tab.stored.moveTo(next)
      await tab.saved()

      await eventually(() => watcher.stored.access.get()).toMatchObject({ room: next.room, role: 'viewer' })
      for (const grant of [next.editor, tab.access.editor]) {
        const { stored, board } = await openTab(accessFrom(grant))
        expect(stored.access.get()).toMatchObject({ room: next.room, role: 'owner' })
        expect([board.size, await textOf(stored.blobs.get('photo'))]).toEqual([1, 'photo'])
      }
      expect(await listBoards(store)).toHaveLength(1)
    })

    async function returnAfterReset(signer, role) {
      const [old, next] = [newAccess(), newAccess()]
      const away = await openTab(accessFrom(old.editor))
      await away.addPicture('offline')
      await away.saved()
      await away.stored.close()
      const back = await openTab(accessFrom(next[role]))
      const theirs = new Y.Doc()
      noteSuccession(
        theirs,
        signer === 'owner' ? old : { ...old, owner: { ...old.owner, signer: next.owner.signer } },
        next,
      )
      Y.applyUpdate(back.stored.doc, Y.encodeStateAsUpdate(theirs))
      await eventually(() => back.stored.chores.state.get().name).toBe('saved')
      await back.saved()
      return back
    }

    test('work done offline merges when its author opens the new link', async () => {
      const { board, stored } = await returnAfterReset('owner', 'editor')
      expect([board.size, await textOf(stored.blobs.get('offline'))]).toEqual([1, 'offline'])
      expect(await listBoards(store)).toHaveLength(1)
    })

    test.each([
      ['stranger', 'editor'],
      ['owner', 'viewer'],
    ])(
      'it stays where it is if the %s signed the note and the new link is the %s’s',
      async (signer, role) => {
        expect((await returnAfterReset(signer, role)).board.size).toBe(0)
        expect(await listBoards(store)).toHaveLength(2)
      },
    )

    test('an owner who was removed cannot claim the board that followed theirs', async () => {
      const kept = await openTab()
      kept.stored.moveTo(newAccess())
      kept.add()
      await kept.saved()
      const lure = await openTab()
      noteSuccession(lure.stored.doc, kept.access, lure.access)
      await eventually(() => lure.stored.chores.state.get().name).toBe('saved')
      expect(lure.board.size).toBe(0)
    })

    test('a viewer’s copy is a board of their own, with its pictures', async () => {
      const tab = await openTab()
      await tab.addPicture('photo')
      await tab.saved()
      const viewer = await openTab(accessFrom(tab.access.viewer))

      const { stored, board } = await openTab(accessOf(await copyBoard(store, viewer.stored, 'Mine')))

      expect(stored.access.get().room).not.toBe(tab.access.room)
      expect([stored.access.get().role, board.title.get()]).toEqual(['owner', 'Mine'])
      expect(await textOf(stored.blobs.get('photo'))).toBe('photo')
    })
  })

  describe('blobs', () => {
    test('a pasted picture is found in another board, but not one that a peer names', async () => {
      const source = await openTab()
      for (const hash of ['pasted', 'private']) await source.addPicture(hash)
      await source.saved()
      const tab = await openTab()
      const peer = await openTab()
      peer.add(1, { type: 'image', image: { blob: 'private', width: 9, height: 9 } })

      tab.add(1, { type: 'image', image: { blob: 'pasted', width: 9, height: 9 } })
      Y.applyUpdate(tab.stored.doc, Y.encodeStateAsUpdate(peer.stored.doc))

      expect(await textOf(tab.stored.blobs.get('pasted'))).toBe('pasted')
      expect(await tab.stored.blobs.get('private')).toBeUndefined()
    })

    test('only those that no shape, undo step or version has needed for a week are collected', async () => {
      const first = await openTab()
      const versioned = await first.addPicture('in a version')
      await first.saved()
      const second = await openTab(first.access)
      second.board.edit((edit) => edit.remove(versioned))
      const versions = async () => listVersions(await second.stored.database())
      await eventually(versions).toHaveLength(1)
      await nameVersion(await second.stored.database(), (await versions())[0], 'Safe from thinning')
      await second.addPicture('on the board')
      await second.saved()
      const { stored, board, addPicture } = await openTab(first.access)
      await stored.blobs.put('unused', new Blob(['unused']))
      await addPicture('undone')
      board.history.undo()
      const database = await stored.database()
      for (const hash of ['unused', 'undone'])
        await writeMiniature(database, hash, new Blob([`small ${hash}`]))

      await collectBlobs(database, board.picturesInUse(), Date.now())
      expect(await database.keys('blobs')).toHaveLength(4)
      await collectBlobs(database, board.picturesInUse(), Date.now() + GRACE_MILLISECONDS + 1000)
      expect(await database.keys('blobs')).toEqual(['in a version', 'on the board', 'undone'])
      expect(await readMiniature(database, 'unused')).toBeUndefined()
      expect(await (await readMiniature(database, 'undone')).text()).toBe('small undone')

      for (const version of await listVersions(database)) await deleteVersion(database, version)
      await collectBlobs(database, board.picturesInUse(), Date.now() + GRACE_MILLISECONDS + 2000)
      expect(await database.keys('blobs')).toHaveLength(3)
    })
  })
})
