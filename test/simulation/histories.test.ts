import fc from 'fast-check'
import { test } from 'vitest'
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
    await fc.assert(fc.asyncProperty(histories, play), { seed, numRuns: BATCH, includeErrorInReport: true })
  },
)
