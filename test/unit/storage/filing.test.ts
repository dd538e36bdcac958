import { expect, test } from 'vitest'
import { backupDigest } from '../../../app/core/storage/backup/backup-digest'
import { restoreBackup } from '../../../app/core/storage/backup/backup-reader'
import { gatherBackup } from '../../../app/core/storage/backup/backup-writer'
import { deleteBoard, fileBoard } from '../../../app/core/storage/library/board-actions'
import { listBoards } from '../../../app/core/storage/library/library'
import { isCurrent, readPreviews, writePreview } from '../../../app/core/storage/library/previews'
import { onEveryStore, openTab, store, switchDevice } from './tabs'

const job = { signal: new AbortController().signal, report: () => {} }
const restore = ({ entries }) =>
  restoreBackup(store, new Map(entries.map(({ name, content }) => [name, async () => content])), job)
const onlyRecord = async () => (await listBoards(store))[0]
const summaryOf = async ({ id }) => (await readPreviews(store, [id], 'summary'))[0]

async function storedBoard() {
  const tab = await openTab()
  tab.add(1)
  await tab.saved()
  await tab.close()
  return onlyRecord()
}

onEveryStore(() => {
  test('a backup brings stars and folders, and leaves alone what was chosen since', async () => {
    const record = await storedBoard()
    const before = await backupDigest(store)
    await fileBoard(store, record, { isStarred: true, folder: 'Plans' })
    expect(await backupDigest(store)).not.toBe(before)
    const backup = await gatherBackup(store, job)

    await switchDevice()
    await restore(backup)
    expect(await onlyRecord()).toMatchObject({ isStarred: true, folder: 'Plans' })

    await fileBoard(store, record, { isStarred: false, folder: '' })
    await restore(backup)
    expect(await onlyRecord()).toMatchObject({ isStarred: false, folder: '' })
  })

  test('a summary outlasts neither a restore nor its board, even if it is finished late', async () => {
    const record = await storedBoard()
    const write = () => writePreview(store, record.id, 'summary', { texts: 'Secret' })
    await write()
    expect(await summaryOf(record)).toEqual({ texts: 'Secret' })
    await restore(await gatherBackup(store, job))
    expect(await summaryOf(record)).toBeUndefined()

    await write()
    await deleteBoard(store, record)
    await write()
    expect(await summaryOf(record)).toBeUndefined()
  })
})

test('a summary is not trusted if its board has changed since, or may have without its record hearing', () => {
  const record = { changedAt: 100_000 }

  expect(isCurrent({ changedAt: 100_000, readAt: 160_000 }, record)).toBe(true)
  expect(isCurrent({ changedAt: 90_000, readAt: 160_000 }, record)).toBe(false)
  expect(isCurrent({ changedAt: 100_000, readAt: 102_000 }, record)).toBe(false)
})
