import fc from 'fast-check'
import { expect, test } from 'vitest'
import { pathData, type Trace } from '../../../app/core/board/geometry/path'
import { bulkPathData } from '../../../app/core/files/export/path-writer'

const number = fc.oneof(
  fc.double(),
  fc.integer().map((whole) => whole / 1000),
  fc.integer({ min: -99_999, max: 99_999 }).map((whole) => whole / 10_000),
)

test('paths written in bulk are spelled as any other', () => {
  const spelledAlike = fc.property(number, number, fc.constantFrom(1, 1, 1, 1, 1, 1000), (x, y, curves) => {
    const trace: Trace = (path) => {
      path.moveTo(x, y)
      for (let curve = 0; curve < curves; curve++) path.bezierCurveTo(y, x, -x, -y, curve, 10 * x)
      path.lineTo(0, -0)
      path.closePath()
    }
    expect(bulkPathData(trace)).toBe(pathData(trace))
  })
  fc.assert(spelledAlike, { seed: 1, numRuns: 200 })
})
