import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { digestOf, EMPTY_DIGEST, Digest } from '../../../app/core/yjs/digest'
import { SetDifference, TABLE_BYTES } from '../../../app/core/yjs/set-difference'

function watched(clientID: number, start?: Uint8Array) {
  const doc = Object.assign(new Y.Doc(), { clientID })
  if (start) Y.applyUpdate(doc, start)
  const digest = new Digest(doc)
  doc.on('update', (_update, _origin, _doc, transaction) => digest.note(transaction))
  return { doc, digest, shapes: doc.getMap('shapes') }
}
type Watched = ReturnType<typeof watched>

/** Returns the bytes that went both ways. */
function catchUp(asker: Watched, giver: Watched): number {
  const haves = [asker.digest.have(false)]
  if (!giver.digest.read(haves[0])) haves.push(asker.digest.have(true))
  const theirs = giver.digest.read(haves.at(-1))
  expect(Y.equalSnapshots(theirs, Y.snapshot(asker.doc))).toBe(true)
  const update = giver.digest.updateFor(theirs)
  if (update) Y.applyUpdate(asker.doc, update)
  return haves.reduce((sum, have) => sum + (have.table ?? have.snapshot).length, update?.length ?? 0)
}

/** A board with every third shape deleted, so that its delete set is long. */
function worn(count: number): Uint8Array {
  const { doc, shapes } = watched(2 ** 32 - 1)
  doc.transact(() => {
    for (let index = 0; index < count; index++) shapes.set(`shape${index}`, index)
    for (let index = 0; index < count; index += 3) shapes.delete(`shape${index}`)
  })
  return Y.encodeStateAsUpdate(doc)
}

const ACTS = {
  set: ({ shapes }, key) => shapes.set(key, 1),
  remove: ({ shapes }, key) => shapes.delete(key),
  nest: ({ shapes }, key) => shapes.set(key, new Y.Text('a note')),
  type: ({ shapes }, key) => shapes.get(key)?.insert?.(1, 'more'),
  erase: ({ shapes }, key) => shapes.get(key)?.delete?.(1, 2),
  sweep: ({ doc, shapes }) =>
    doc.transact(() => [...shapes.keys()].forEach((key, index) => index % 2 || shapes.delete(key))),
  look: ({ digest }) => digest.value(),
  ask: (asker, _, giver) => catchUp(asker, giver),
}

test.each([0, 1200, 6000])('digests and answers agree with Yjs, from a board of %i shapes', (count) => {
  const start = worn(count)
  const step = fc.tuple(fc.constantFrom(...Object.keys(ACTS)), fc.nat(2), fc.nat(2), fc.nat(5))
  const property = fc.property(fc.array(step, { maxLength: 50, size: 'max' }), (steps) => {
    const all = [1, 2, 3].map((client) => watched(client, start))
    for (const [act, who, whom, key] of steps) ACTS[act](all[who], `shape${key}`, all[whom])
    const [a, b] = all
    const isSame = () => Y.equalSnapshots(Y.snapshot(a.doc), Y.snapshot(b.doc))
    expect(a.digest.value() === b.digest.value()).toBe(isSame())
    catchUp(a, b)
    catchUp(b, a)
    expect(a.digest.updateFor(Y.snapshot(b.doc))).toBeNull()
    expect(Y.equalSnapshots(a.digest.snapshot(), Y.snapshot(a.doc))).toBe(true)
    expect([isSame(), a.digest.value(), b.digest.value()]).toEqual([true, digestOf(b.doc), digestOf(a.doc)])
    expect(JSON.stringify(a.shapes.get('shape1'))).toBe(JSON.stringify(b.shapes.get('shape1')))
  })
  fc.assert(property, { seed: 1, numRuns: count > 2000 ? 10 : 100 })
})

test.each([3000, 60_000])('catching up on ten deletes costs under 3 kB, with %i shapes', (count) => {
  const start = worn(count)
  const [away, here] = [watched(1, start), watched(2, start)]
  for (let edit = 0; edit < 10; edit++) here.shapes.delete(`shape${edit * 270 + 1}`)
  expect(catchUp(away, here)).toBeLessThan(3000)
  expect(away.digest.value()).toBe(here.digest.value())
})

test('an empty board has the empty digest', () => expect(digestOf(new Y.Doc())).toBe(EMPTY_DIGEST))

test('a made-up table gives a valid answer, or none', () => {
  const { digest } = watched(1, worn(3000))
  const looping = new SetDifference()
  looping.toggle(5, 5)
  const halved = looping.bytes.map((byte, at) => (at < TABLE_BYTES / 2 ? byte : 0))
  const property = fc.property(fc.uint8Array({ maxLength: TABLE_BYTES, size: 'max' }), (noise) => {
    const table = digest.have(false).table.map((byte, at) => byte ^ (noise[at] ?? 0))
    const theirs = digest.read({ table })
    const update = theirs && digest.updateFor(theirs)
    if (update) Y.decodeUpdate(update)
  })
  fc.assert(property, { seed: 1, examples: [[halved], [looping.bytes]] })
})
