import { afterAll } from 'vitest'
import { median } from '../bench/tally'

/** Times depend on the machine's load, so they are only reported, and only by `npm run network-lab`. */
const isOnDemand = process.env.npm_lifecycle_event === 'network-lab'
export const RUNS = { repeats: isOnDemand ? Number(process.env.RUNS ?? 5) - 1 : 0, timeout: 180_000 }

const times = new Map<string, number[]>()

export const noteTime = (what: string, milliseconds: number) =>
  times.set(what, [...(times.get(what) ?? []), Math.round(milliseconds)])

export async function timed(what: string, wait: () => Promise<unknown>): Promise<void> {
  const start = performance.now()
  await wait()
  noteTime(what, performance.now() - start)
}

afterAll(() => {
  if (!isOnDemand) return
  for (const [what, all] of times)
    console.log(`${what}: median ${median(all)} ms, slowest ${Math.max(...all)} ms of ${all.length}`)
})
