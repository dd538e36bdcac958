import { expect, test } from 'vitest'
import { Spectator } from '../../../signaling/gateway/spectator'

/** The bytes of cursors that a reader gets in each second, while the room sends everyone `others`. */
function cursorBytesBeside(others, rank = 0) {
  const clock = { time: 0, now: () => clock.time }
  const spectator = new Spectator([0, 0, 1, 1], clock)
  let bytes = 0
  for (; clock.time < 60_000; clock.time += 100) {
    spectator.spend(others / 10)
    for (let sender = 0; sender < 30; sender++)
      if (spectator.takes(`${sender}`, [0, 0, rank], 180)) bytes += 200
  }
  return Math.round(bytes / 60_000) * 1000
}

test('cursors have a share of the line, and give way to changes unless they have a rank', () => {
  expect([0, 20_000, 40_000].map((others) => cursorBytesBeside(others))).toEqual([12_000, 6000, 0])
  expect(cursorBytesBeside(40_000, 1)).toBe(12_000)
})
