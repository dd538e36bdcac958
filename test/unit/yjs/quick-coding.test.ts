import fc from 'fast-check'
import { decodeAny, encodeAny } from 'lib0/buffer'
import { encode } from 'lib0/encoding'
import { decodeUtf8 } from 'lib0/string'
import { expect, test } from 'vitest'
import { speedUpCoding } from '../../../app/core/yjs/quick-coding'
import { writeValue } from '../../../app/core/yjs/write-value'

const text = fc.string({
  unit: fc.constantFrom('a', 'b', 'B', '\0', '\x7f', 'é', '\ufeff', '😀'),
  maxLength: 20,
})
const lists = fc.sample(fc.array(text, { maxLength: 40 }), { seed: 1, numRuns: 300 })
const expected = lists.map((list) => encodeAny(list))
speedUpCoding()

test('the quick path for short strings reads back what was written', () => {
  expect(expected.map((bytes) => decodeAny(bytes))).toEqual(lists)
})

test('any value is written as lib0 writes it', () => {
  const edges = [-0, 0.5, 0.1, 2 ** 31, -(2 ** 40), NaN, Infinity, 'a'.repeat(127), 'a'.repeat(128)]
  const anything = fc.anything({ withTypedArray: true, withBigInt: true, stringUnit: 'binary' })
  for (const value of [edges, lists, ...fc.sample(anything, { seed: 1, numRuns: 300 })])
    expect(encode((encoder) => writeValue(encoder, value))).toEqual(encodeAny(value))
})

test('bytes that are not UTF-8 are still refused', () => {
  expect(() => decodeUtf8(Uint8Array.of(0x61, 0xff))).toThrow()
})
