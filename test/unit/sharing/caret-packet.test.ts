import { expect, test } from 'vitest'
import { readPacket, writePacket } from '../../../app/core/sync/presence/presence-packet'

const [first, second] = [4, 9].map((clock) => ({ client: 3_000_000_000, clock }))

test.each([
  [null, null],
  [first, first],
  [null, first],
  [first, null],
  [first, second],
])('a caret from %j to %j arrives as it was', (start, end) => {
  const caret = { id: 'note', start, end }
  expect(readPacket(writePacket({ number: 1, caret })).caret).toEqual(caret)
})
