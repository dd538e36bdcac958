import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { openBoardDatabase } from '../../../app/core/storage/board-database'
import { mergeRows } from '../../../app/core/storage/log/merge-rows'
import { onEveryStore, store } from './tabs'
import { readDocument, readUpdates, UpdateLog } from '../../../app/core/storage/log/update-log'

function writerTo(database, mergeElsewhere?) {
  const doc = new Y.Doc()
  const log = new UpdateLog(database, doc, mergeElsewhere)
  async function write(key: string, length = 1) {
    const before = Y.encodeStateVector(doc)
    doc.getMap().set(key, new Uint8Array(length))
    await log.append([Y.encodeStateAsUpdate(doc, before)])
  }
  return { log, write }
}

onEveryStore(() => {
  test('what this tab and another write during a merge is kept, and comes after it', async () => {
    const database = await openBoardDatabase(store, 'merging')
    const theirs = writerTo(database)
    const mine = writerTo(database, async (rows) => {
      await Promise.all([mine.write('late'), theirs.write('theirs')])
      return mergeRows(rows)
    })
    for (let row = 0; row < 20; row++) await mine.write(`early ${row}`, 100_000)

    await mine.log.tidy()

    expect((await readUpdates(database)).map(({ length }) => length > 2e6)).toEqual([true, false, false])
    await mine.log.compact()
    expect(await database.keys('updates')).toHaveLength(2)
    expect((await readDocument(database)).getMap().size).toBe(22)
  })
})
