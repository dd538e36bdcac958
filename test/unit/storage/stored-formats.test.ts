// People have these formats in their browsers and on their disks. Add a fixture for each new one; change none.
import { readFileSync } from 'node:fs'
import { openDB } from 'idb'
import { expect, test } from 'vitest'
import { blobHashOf } from '../../../app/core/access/blob-hash'
import { openEnvelope } from '../../../app/core/access/envelope'
import { UNWATCHED } from '../../../app/core/files/job'
import { readZip } from '../../../app/core/files/zip'
import { restoreBackup } from '../../../app/core/storage/backup/backup-reader'
import { listBoards } from '../../../app/core/storage/library/library'
import { openVersion } from '../../../app/core/storage/versions/version-board'
import { listVersions } from '../../../app/core/storage/versions/versions'
import { accessOf, emptyBrowserStore, measure, openTab, store, useStore } from './tabs'

const fixture = (name) => readFileSync(new URL(`../../fixtures/storage/${name}`, import.meta.url))
const reviveBytes = (_key, value) =>
  value?.base64 ? new Uint8Array(Buffer.from(value.base64, 'base64')) : value

async function loadDatabases(file) {
  for (const { name, version, stores } of JSON.parse(file.toString(), reviveBytes)) {
    const upgrade = (database) => {
      for (const { name, keyPath, autoIncrement, indexes, rows } of stores) {
        const store = database.createObjectStore(name, { keyPath, autoIncrement })
        for (const index of indexes) store.createIndex(index.name, index.keyPath, index)
        for (const [key, value] of rows) store.put(value, keyPath ? undefined : key)
      }
    }
    ;(await openDB(name, version, { upgrade })).close()
  }
}

const loadBackup = async (file) => restoreBackup(store, await readZip(new Blob([file])), UNWATCHED)

useStore(emptyBrowserStore)

test.each([
  ['indexeddb-1.json', loadDatabases],
  ['backup-1.zip', loadBackup],
])('%s opens whole', async (name, load) => {
  await load(fixture(name))
  const records = await listBoards(store)
  const open = (title) => openTab(accessOf(records.find((record) => record.title === title).fragment))

  const { stored, board } = await open('Launch plan')
  expect([stored.access.get().role, stored.isDamaged.get()]).toEqual(['owner', false])
  expect(board.all()).toMatchObject([
    { type: 'rectangle', x: 40, y: 20, stroke: '#ff0000', text: 'Ship it' },
    { type: 'note', text: 'Größe 大' },
    { type: 'image' },
    { type: 'stroke', width: 50 },
  ])
  const [hash] = board.blobsInUse()
  expect(blobHashOf(new Uint8Array(await (await stored.blobs.get(hash)).arrayBuffer()))).toBe(hash)
  const [version] = await listVersions(await stored.database())
  expect(version.name).toBe('First draft')
  expect((await openVersion(await stored.database(), version.id, measure)).all()).toMatchObject([
    { x: 10, text: 'Ship it' },
    { type: 'note' },
  ])

  const wall = await open('Wall')
  expect([wall.access.role, wall.board.size]).toEqual(['viewer', 1])
  expect(openEnvelope(wall.access, wall.stored.envelopeStoreFor(wall.access).envelopes[0]).kind).toBe('whole')
})
