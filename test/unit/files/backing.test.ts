import { expect, test } from 'vitest'
import { backingFor } from '../../../app/core/files/import/backing'

const CLEAR = [0, 0, 0, 0]

/** A picture of 100 by 100, coloured by each pixel's distance from the middle. */
function rings(colorAt: (distance: number) => number[]) {
  const pixels = Array.from({ length: 1e4 }, (_, at) => colorAt(Math.hypot((at % 100) - 50, at / 100 - 50)))
  return { width: 100, height: 100, data: Uint8Array.from(pixels.flat()) }
}

test.each<[string, string, (distance: number) => number[]]>([
  ['a black ring', '#ffffff', (far) => (far > 30 && far < 32 ? [0, 0, 0, 255] : CLEAR)],
  ['a white ring', '#2b2e35', (far) => (far > 30 && far < 32 ? [255, 255, 255, 255] : CLEAR)],
  ['an orange disc', 'none', (far) => (far < 30 ? [255, 140, 0, 255] : CLEAR)],
  [
    'black on a white disc',
    'none',
    (far) => (far < 15 ? [0, 0, 0, 255] : far < 30 ? [255, 255, 255, 255] : CLEAR),
  ],
  [
    'a soft shadow',
    'none',
    (far) => (far < 20 ? [0, 160, 255, 255] : [0, 0, 0, Math.max(0, 400 - far * 10) / 2]),
  ],
  ['a black picture', 'none', () => [0, 0, 0, 255]],
  ['nothing', 'none', () => CLEAR],
])('the paper behind %s is %s', (_, paper, colorAt) => {
  expect(backingFor(rings(colorAt))).toBe(paper)
})
