import fc from 'fast-check'
import { expect, test } from 'vitest'
import { useSignatureScheme } from '../../signaling/protocol/signature'
import { cross, crossings } from './crossing'
import { histories, play } from './history'
import { quickScheme } from './quick-signature'

useSignatureScheme(quickScheme)

const BATCH = 100
const count = Number(process.env.COUNT ?? (process.env.npm_lifecycle_event === 'simulate' ? 100_000 : 300))
const firstSeed = Number(process.env.SEED ?? 1)
const seeds = Array.from({ length: Math.ceil(count / BATCH) }, (_, batch) => firstSeed + batch)

const check = (arbitrary, run, seed) =>
  fc.assert(
    fc.asyncProperty(arbitrary, async (history) => void (await run(history))),
    { seed, numRuns: BATCH, includeErrorInReport: true },
  )

test.each(seeds)(
  `over the network, no word is lost and no forged edit gets in: ${BATCH} histories from seed %i`,
  (seed) => check(histories, play, seed),
)

test.each(seeds)(
  `between documents, every word stays whole and comes once: ${BATCH} histories from seed %i`,
  (seed) => check(crossings, cross, seed),
)

test('a history plays the same every time', async () => {
  const traceOf = ({ events, network, members }) => [events, network.carried, members[0].board.all()]
  for (const history of fc.sample(histories, { seed: 1, numRuns: 30 }))
    expect(traceOf(await play(history))).toEqual(traceOf(await play(history)))
})
