import fc from 'fast-check'
import { decodeAny, encodeAny } from 'lib0/buffer'
import { decodeUtf8 } from 'lib0/string'
import { expect, test } from 'vitest'
import { speedUpShortStrings } from '../../../app/core/yjs/short-strings'

const text = fc.string({
  unit: fc.constantFrom('a', 'b', 'B', '\0', '\x7f', 'é', '\ufeff', '😀'),
  maxLength: 20,
})
const lists = fc.sample(fc.array(text, { maxLength: 40 }), { seed: 1, numRuns: 300 })
const expected = lists.map((list) => encodeAny(list))
speedUpShortStrings()

test('the quick path for short strings writes the same bytes, and reads them back', () => {
  expect(lists.map((list) => encodeAny(list))).toEqual(expected)
  expect(expected.map((bytes) => decodeAny(bytes))).toEqual(lists)
})

test('bytes that are not UTF-8 are still refused', () => {
  expect(() => decodeUtf8(Uint8Array.of(0x61, 0xff))).toThrow()
})
