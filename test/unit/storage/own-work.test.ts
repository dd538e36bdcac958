import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { Board } from '../../../app/core/board/board'
import { restoreBackup } from '../../../app/core/storage/backup/backup-reader'
import { gatherBackup } from '../../../app/core/storage/backup/backup-writer'
import { withBoardDatabase } from '../../../app/core/storage/board-database'
import { renameBoard } from '../../../app/core/storage/library/board-actions'
import { noteLeftOut } from '../../../app/core/storage/library/left-out'
import { readOwnWork, settleOwnWork } from '../../../app/core/storage/log/own-work-reader'
import { noteSuccession } from '../../support/succession'
import { eventually, measure, newAccess, onEveryStore, openTab, store, switchDevice } from './tabs'

const job = { signal: new AbortController().signal, report: () => {} }
const restore = (entries) =>
  restoreBackup(store, new Map(entries.map(({ name, content }) => [name, async () => content])), job)
const box = (id) => ({ id, type: 'rectangle', width: 9, height: 9 })
const idsOf = ({ board }) =>
  board
    .all()
    .map(({ id }) => id)
    .sort()
const pass = (from, to) => Y.applyUpdate(to, Y.encodeStateAsUpdate(from))
const boardOf = (doc) => new Board(doc, { measure })

/** A tab in an old room, where a removed person has erased `real` and added `theirs`. `real` is the new room's. */
async function afterMeeting() {
  const [old, next, real, theirs] = [newAccess(), newAccess(), new Y.Doc(), new Y.Doc()]
  boardOf(real).edit((edit) => edit.add([box('real')]))
  pass(real, theirs)
  noteSuccession(real, old, next)
  boardOf(theirs).edit((edit) => [edit.erase(['real']), edit.add([box('theirs')])])
  const away = await openTab(old)
  pass(theirs, away.stored.doc)
  away.board.edit((edit) => edit.add([box('mine')]))
  await away.saved()
  async function openNewLink() {
    const tab = await openTab(next)
    pass(real, tab.stored.doc)
    await eventually(() => tab.stored.chores.state.get().name).toBe('saved')
    await tab.saved()
    return tab
  }
  return { away, next, openNewLink }
}

onEveryStore(() => {
  test('a tab that is still in the old room does not bring that room’s board along', async () => {
    const { away, next, openNewLink } = await afterMeeting()
    await openNewLink()
    await eventually(() => away.board.restriction.get()).toBe('removed')
    await away.close()
    expect(idsOf(await openTab(next))).toEqual(['mine', 'real'])
  })

  test.each(['before', 'after'])(
    'a backup from an old room, restored %s the new link is opened, brings only own work',
    async (when) => {
      const { away, next, openNewLink } = await afterMeeting()
      const { entries } = await gatherBackup(away.stored.store, job, away.stored)
      await switchDevice()
      if (when === 'before') await restore(entries)
      else await (await openTab(away.access)).close()
      await (await openNewLink()).close()
      await restore(entries)
      expect(idsOf(await openTab(next))).toEqual(['mine', 'real'])
    },
  )

  test('a copy from the first release, which does not say who did what, adds its shapes and deletes nothing', async () => {
    const { away, openNewLink } = await afterMeeting()
    await away.close()
    await withBoardDatabase(store, away.access.room, (database) =>
      database.write(['envelopes'], async (rows) => {
        for (const key of await rows.keys('envelopes')) await rows.delete('envelopes', key)
      }),
    )
    expect(idsOf(await openNewLink())).toEqual(['mine', 'real', 'theirs'])
  })

  test('the record of own work keeps only the last of many moves, and still carries it over', async () => {
    const { away, openNewLink } = await afterMeeting()
    for (let x = 1; x <= 50; x++) away.board.edit((edit) => edit.update('mine', { x }))
    await away.saved()
    const database = await away.stored.database()
    const size = async () =>
      (await readOwnWork(database)).updates.reduce((sum, { length }) => sum + length, 0)
    const before = await size()
    await settleOwnWork(database)
    expect(await size()).toBeLessThan(before / 2)
    await away.close()
    expect((await openNewLink()).board.get('mine').x).toBe(50)
  })

  test('a removed person cannot rename their copy from the list of boards', async () => {
    const { away } = await afterMeeting()
    noteLeftOut(store.settings, away.access.room)
    await expect(renameBoard(store, away.stored.record.get(), 'Mine')).rejects.toThrow('Make a copy')
  })
})
