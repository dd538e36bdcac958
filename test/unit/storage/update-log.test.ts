import 'fake-indexeddb/auto'
import { expect, test, vi } from 'vitest'
import * as Y from 'yjs'
import { openBoardDatabase } from '../../../app/core/storage/board-database'
import { intactPart, withChecksum } from '../../../app/core/storage/checksum'
import { commit } from '../../../app/core/storage/commit'
import { mergeRows } from '../../../app/core/storage/merge-rows'
import { readDocument, readUpdates, UpdateLog } from '../../../app/core/storage/update-log'

vi.mock('../../../app/core/storage/merge-rows')

function writerTo(database) {
  const doc = new Y.Doc()
  const log = new UpdateLog(database, doc)
  async function write(key: string, length = 1) {
    const before = Y.encodeStateVector(doc)
    doc.getMap().set(key, new Uint8Array(length))
    await log.append([Y.encodeStateAsUpdate(doc, before)])
  }
  return { log, write }
}

test('what this tab and another write during a merge is kept, and comes after it', async () => {
  const database = await openBoardDatabase('merging')
  const [mine, theirs] = [writerTo(database), writerTo(database)]
  for (let row = 0; row < 20; row++) await mine.write(`early ${row}`, 100_000)
  vi.mocked(mergeRows).mockImplementation(async (rows) => {
    await Promise.all([mine.write('late'), theirs.write('theirs')])
    return withChecksum(Y.mergeUpdates(rows.map(intactPart)))
  })

  await mine.log.tidy()

  expect((await readUpdates(database)).map(({ length }) => length > 2e6)).toEqual([true, false, false])
  await mine.log.compact()
  expect(await database.count('updates')).toBe(2)
  expect((await readDocument(database)).getMap().size).toBe(22)
})

test('a transaction that fails halfway keeps nothing', async () => {
  const database = await openBoardDatabase('halfway')
  const failing = commit(database, ['updates'], async (transaction) => {
    await transaction.objectStore('updates').add(new Uint8Array(1))
    throw new Error('A check failed.')
  })
  await expect(failing).rejects.toThrow('A check failed.')
  expect(await database.count('updates')).toBe(0)
})
