import fc from 'fast-check'
import { deflateSync } from 'fflate'
import { expect, test, vi } from 'vitest'
import * as Y from 'yjs'
import { packUpdate, unpackUpdate } from '../../app/core/access/packing'
import { Replica } from '../../app/core/sync/repair/replica'
import { agedBoard, bytesOf } from '../support/aged-board'
import { World } from './world'

// The benchmark's board at a fifth of its size, with as many visits for each shape.
const aged = agedBoard(100)
const states = [320, 75, 5].map((visits) => (aged.visit(visits), Y.encodeStateAsUpdate(aged.doc)))

test('a board of many visits downloads in under three times the bytes of a fresh copy, and asks in 2 kB', () => {
  const { download, ask } = bytesOf(aged.doc)
  expect(download).toBeLessThan(3 * bytesOf(aged.freshCopy()).download)
  expect(ask).toBeLessThan(2000)
})

test.each([
  ['five visits asks only with a table', 1, ['table']],
  ['eighty visits is asked again in full', 0, ['table', 'snapshot']],
])('someone who missed %s, and gets them all', async (_, state, forms) => {
  const world = new World()
  const [here, away] = await world.joinAll('here', 'away')
  for (const [member, update] of [
    [here, states[2]],
    [away, states[state]],
  ])
    Y.applyUpdate(member.doc, update)
  const have = vi.spyOn(Replica.prototype, 'have')
  await world.settle()
  const asked = have.mock.results.filter((_, at) => have.mock.contexts[at].doc === away.doc)
  have.mockRestore()
  expect(asked.flatMap(({ value }) => Object.keys(value))).toEqual(forms)
  expect(Y.equalSnapshots(Y.snapshot(away.doc), Y.snapshot(aged.doc))).toBe(true)
})

test('a packed update comes back whole, and one that is cut short, made up or too large does no harm', () => {
  const packed = packUpdate(states[2])
  const marked = (bytes) => Uint8Array.of(0x80, 0, ...bytes)
  expect(Buffer.compare(unpackUpdate(packed), states[2])).toBe(0)
  expect(unpackUpdate(packed.subarray(0, -100))).toBeNull()
  expect(unpackUpdate(marked(deflateSync(new Uint8Array(3e6))))).toBeNull()
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => void unpackUpdate(marked(bytes))),
    { seed: 1 },
  )
})
