import fc from 'fast-check'
import { expect, test } from 'vitest'
import { useSignatureScheme } from '../../signaling/protocol/signature'
import { quickScheme } from './quick-signature'
import { histories, play } from './history'

useSignatureScheme(quickScheme)

const BATCH = 100
const count = process.env.npm_lifecycle_event === 'simulate' ? 100_000 : 300
const firstSeed = Number(process.env.SEED ?? 1)
const seeds = Array.from({ length: count / BATCH }, (_, batch) => firstSeed + batch)

test.each(seeds)(
  `no edit is lost and no forged one gets in, over ${BATCH} histories from seed %i`,
  async (seed) => {
    await fc.assert(
      fc.asyncProperty(histories, async (history) => void (await play(history))),
      { seed, numRuns: BATCH, includeErrorInReport: true },
    )
  },
)

test('a history plays the same every time', async () => {
  const traceOf = ({ events, network }) => [events, network.carried]
  for (const history of fc.sample(histories, { seed: 1, numRuns: 30 }))
    expect(traceOf(await play(history))).toEqual(traceOf(await play(history)))
})
