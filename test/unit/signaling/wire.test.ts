import fc from 'fast-check'
import * as v from 'valibot'
import { expect, test } from 'vitest'
import { keepsItsWord } from '../../../signaling/protocol/declared-size'
import { pack, unpack } from '../../../signaling/protocol/wire'

test('lengths that promise more than a message holds are refused before they are allocated', () => {
  const nested = Buffer.from('dc4e20'.repeat(40_000), 'hex')
  expect([keepsItsWord(nested), unpack(v.unknown(), nested)]).toEqual([false, null])
  expect(keepsItsWord(Buffer.concat([Buffer.alloc(1_000_000, 0x91), Buffer.of(0)]))).toBe(false)
})

test('every whole message passes, and none that is cut short', () => {
  const value = fc.oneof(
    fc.jsonValue(),
    fc.maxSafeInteger(),
    fc.uint8Array({ maxLength: 70_000, size: 'max' }),
  )
  fc.assert(
    fc.property(
      fc.array(value, { maxLength: 20, size: 'max' }),
      (values) => keepsItsWord(pack(values)) && !keepsItsWord(pack(values).subarray(0, -1)),
    ),
    { seed: 1, numRuns: 30 },
  )
})

test('random bytes never throw', () => {
  fc.assert(
    fc.property(fc.uint8Array(), (data) => unpack(v.never(), data) === null),
    { seed: 1, numRuns: 2000 },
  )
})
