import { atom } from 'nanostores'
import * as v from 'valibot'
import { systemClock } from '../../../signaling/platform/clock'
import type { Tenure } from '../../core/sync/join-code/host'
import { remember } from '../kit/remembered'

const Kept = v.nullable(
  v.object({
    room: v.string(),
    code: v.string(),
    claim: v.string(),
    expiresAt: v.number(),
    knocks: v.number(),
  }),
)

const kept = atom<v.InferOutput<typeof Kept>>(null)
remember('joinCode', kept, Kept, 'sessionStorage')

/** The page's clock starts again at a reload, so a code's end is kept as a date. */
const dateOfStart = (): number => Date.now() - systemClock.now()

/** Keeps this tab's join code through a reload. */
export function keepCode(room: string, tenure: Tenure | null): void {
  kept.set(tenure && { ...tenure, room, expiresAt: tenure.expiresAt + dateOfStart() })
}

/** The code that this tab held for a room, if that is still good. */
export function keptCode(room: string): Tenure | undefined {
  const found = kept.get()
  if (found?.room !== room || found.expiresAt <= Date.now()) return undefined
  return { ...found, expiresAt: found.expiresAt - dateOfStart() }
}
