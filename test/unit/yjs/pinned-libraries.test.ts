import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { Receiver } from 'ws'
import * as Y from 'yjs'
import { closeGaps, hasGaps, holdsBackContent } from '../../../app/core/yjs/gaps'
import { isEmptyDoc } from '../../../app/core/yjs/is-empty'
import { writeUpdate } from '../../../app/core/yjs/write-update'
import { frameOf, isTooLarge, MESSAGE_LIMITS } from '../../../signaling/guard/ws-internals'

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8')

// Before changing a version here, read what changed in the library against the code that uses its insides.
test.each([
  ['yjs', '13.6.33'],
  ['lib0', '0.2.121'],
  ['ws', '8.23.4'],
  ['y-indexeddb', '9.0.12'],
])('%s is pinned to %s, whose insides are known', (name, version) => {
  const { dependencies, devDependencies } = JSON.parse(read('package.json'))
  const installed = JSON.parse(read(`node_modules/${name}/package.json`)).version
  expect([{ ...dependencies, ...devDependencies }[name], installed]).toEqual([version, version])
})

function changes() {
  const [doc, updates] = [new Y.Doc(), []]
  doc.on('update', (update) => updates.push(update))
  doc.getMap('x').set('lost', 1)
  doc.getMap('x').set('later', new Y.Text('words'))
  doc.getMap('x').delete('lost')
  return { doc, updates }
}

test('Yjs shows whether a document is empty, and what it holds back', () => {
  const states = changes().updates.map((update) => {
    const doc = new Y.Doc()
    Y.applyUpdate(doc, update)
    return [isEmptyDoc(doc), holdsBackContent(doc), hasGaps(doc)]
  })
  expect(states).toEqual([
    [false, false, false],
    [true, true, true],
    [true, false, true],
  ])
})

test('Yjs shows what followed a lost change once the gap is closed', () => {
  const doc = new Y.Doc()
  Y.applyUpdate(doc, changes().updates[1])
  closeGaps(doc)
  expect([doc.getMap('x').toJSON(), hasGaps(doc)]).toEqual([{ later: 'words' }, false])
})

test('Yjs writes an update just as this app does', () => {
  const { doc } = changes()
  const [client, update] = [doc.clientID, Y.encodeStateAsUpdate(doc)]
  const { structs } = Y.decodeUpdate(update)
  expect(writeUpdate([{ client, from: 0, structs }], [{ client, ranges: [0, 1] }])).toEqual(update)
})

test('y-indexeddb reads rows for anything that has a database, a document and a position', () => {
  const [body] = /export const fetchUpdates[^]*?\n}\n/.exec(
    read('node_modules/y-indexeddb/src/y-indexeddb.js'),
  )!
  const used = new Set(body.match(/(?<=idbPersistence\.)\w+/g))
  expect(used).toEqual(new Set(['db', 'doc', '_dbref', '_destroyed', '_dbsize']))
})

test('ws reads back the frames that are made with its insides', () => {
  const [receiver, heard] = [new Receiver(), []]
  receiver.on('message', (data, isBinary) => heard.push([data.length, isBinary]))
  for (const size of [1, 200, 70_000]) receiver.write(frameOf(new Uint8Array(size)))
  expect(heard).toEqual([
    [1, true],
    [200, true],
    [70_000, true],
  ])
})

test.each([
  ['too many bytes', frameOf(new Uint8Array(MESSAGE_LIMITS.maxPayload + 1))],
  [
    'too many fragments',
    Buffer.from([2, 1, 0, ...Array(MESSAGE_LIMITS.maxFragments).fill([0, 1, 0]).flat()]),
  ],
])('ws refuses a message of %s with an error that is recognised', async (_, bytes) => {
  const receiver = new Receiver(MESSAGE_LIMITS)
  const error = new Promise((resolve) => receiver.on('error', resolve))
  receiver.write(bytes)
  expect(isTooLarge(await error)).toBe(true)
})
