// People have these formats in their browsers and on their disks. Add a fixture for each new one; change none.
import { readFileSync } from 'node:fs'
import { openDB } from 'idb'
import { describe, expect, test } from 'vitest'
import { restoreShapes } from '../../../app/core/board/recovery'
import { blobHashOf } from '../../../app/core/access/blob-hash'
import { openEnvelope } from '../../../app/core/access/envelope'
import { readDrawing } from '../../../app/core/files/import/read-drawing'
import { UNWATCHED } from '../../../app/core/files/job'
import { readZip } from '../../../app/core/files/zip'
import { restoreBackup } from '../../../app/core/storage/backup/backup-reader'
import { listBoards } from '../../../app/core/storage/library/library'
import { openVersion } from '../../../app/core/storage/versions/version-board'
import { listVersions } from '../../../app/core/storage/versions/versions'
import { digestOf } from '../../../app/core/yjs/digest'
import { accessOf, emptyBrowserStore, measure, openTab, store, useStore } from './tabs'

const fixture = (name) => readFileSync(new URL(`../../fixtures/storage/${name}`, import.meta.url))
const hashOf = async (blob) => blobHashOf(new Uint8Array(await blob.arrayBuffer()))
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
  const [hash] = board.picturesInUse()
  expect(await hashOf(await stored.blobs.get(hash))).toBe(hash)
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

describe('a board that release 0.1.0 made in a browser, with every kind of shape', () => {
  /** What `meshboard.shapes()` and `digest()` gave there, when its version was saved and at the end. */
  const shown = JSON.parse(fixture('every-kind-1.shown.json').toString())
  // A text's width depends on the fonts at hand.
  const looksOf = (shapes) =>
    shapes.map(({ type, x, y, width, height, text }) => [
      type,
      text || '',
      ...[x, y, type === 'text' ? 0 : width, height].map((length) => length.toFixed(2)),
    ])

  async function expectWhole(board, loadPicture) {
    expect(looksOf(board.all())).toEqual(looksOf(shown.board))
    const { frame, rectangle, ellipse, arrow, note, image } = Object.fromEntries(
      board.all().map((shape) => [shape.type, shape]),
    )
    expect([rectangle.frame, arrow.start.shape, arrow.end.shape]).toEqual([
      frame.id,
      rectangle.id,
      ellipse.id,
    ])
    expect(note.comments.map(({ text }) => text)).toEqual(['Is this right?', 'It is.'])
    expect(await hashOf(await loadPicture(image.image.blob))).toBe(image.image.blob)
  }

  test.each([
    ['IndexedDB', () => loadDatabases(fixture('every-kind-1.json'))],
    ['a backup', () => loadBackup(fixture('every-kind-1.zip'))],
  ])('opens whole and unchanged from %s, with its version', async (_, load) => {
    await load()
    const [{ fragment }] = await listBoards(store)
    const { stored, board } = await openTab(accessOf(fragment))

    await expectWhole(board, (hash) => stored.blobs.get(hash))
    expect([board.title.get(), stored.access.get().role, digestOf(stored.doc)]).toEqual([
      'Every kind',
      'owner',
      shown.digest,
    ])
    const { id } = (await listVersions(await stored.database())).find(({ name }) => name === 'First draft')
    const draft = await openVersion(await stored.database(), id, measure)
    expect(looksOf(draft.all())).toEqual(looksOf(shown.draft))
    await restoreShapes(board, draft.all(), async () => {})
    expect(looksOf(board.all())).toEqual(looksOf(shown.draft))
  })

  test('opens whole from a .meshboard file', async () => {
    const { title, shapes, pictures } = await readDrawing(new Blob([fixture('every-kind-1.meshboard')]))
    const { board } = await openTab()
    board.edit((edit) => edit.add(shapes))

    await expectWhole(board, (hash) => pictures.get(hash))
    expect(title).toBe('Every kind')
  })
})

test('a new database is laid out as release 0.1.0 lays it out, so that its tabs can go on saving', async () => {
  const { access } = await openTab()
  for (const { name, version, stores } of JSON.parse(fixture('every-kind-1.json').toString())) {
    const database = await openDB(name === 'meshboard' ? name : `meshboard-board-${access.room}`)
    const made = [...database.objectStoreNames].map((table) => {
      const rows = database.transaction(table).store
      const indexes = [...rows.indexNames]
        .map((index) => rows.index(index))
        .map(({ name, keyPath, multiEntry }) => ({ name, keyPath, multiEntry }))
      return {
        name: table,
        keyPath: rows.keyPath,
        autoIncrement: rows.autoIncrement,
        indexes,
        rows: expect.any(Array),
      }
    })
    expect([version, stores]).toEqual([database.version, made])
    database.close()
  }
})
