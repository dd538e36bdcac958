import { atom } from 'nanostores'
import { browserStore } from '../../browser/storage/store'
import { batchesOf } from '../../core/files/job'
import type { BoardRecord } from '../../core/storage/library/library'
import { isCurrent, readPreviews, type Summary } from '../../core/storage/library/previews'
import { boards } from './boards'
import { makePreview } from './make-preview'

const READ_AT_ONCE = 50
/** The page hears of new summaries at most this often, since each time it searches again. */
const TELL_MILLISECONDS = 250

interface Summaries {
  readonly byBoard: ReadonlyMap<string, Summary>
  /** How many boards are still to be read, and how many could not be. A search may miss words of either. */
  readonly waiting: number
  readonly failed: number
}

export const summaries = atom<Summaries>({ byBoard: new Map(), waiting: 0, failed: 0 })

const known = new Map<string, Summary>()
let toldAt = -Infinity

function tell(waiting: number, failed: number): void {
  if (waiting > 0 && performance.now() - toldAt < TELL_MILLISECONDS) return
  toldAt = performance.now()
  summaries.set({ byBoard: new Map(known), waiting, failed })
}

/** Reads the stored summaries, and then has those made that are missing or behind their boards. */
async function catchUp(): Promise<void> {
  const isBehind = (record: BoardRecord): boolean => !isCurrent(known.get(record.id), record)
  const wanted = boards.get().filter(isBehind)
  for (const [done, batch] of batchesOf(wanted, READ_AT_ONCE).entries()) {
    tell(wanted.length - done * READ_AT_ONCE, 0)
    const ids = batch.map(({ id }) => id)
    const stored = await readPreviews(browserStore, ids, 'summary').catch(() => [])
    ids.forEach((id, index) => stored[index] && known.set(id, stored[index]))
  }
  const behind = wanted.filter(isBehind)
  let failed = 0
  for (const [done, record] of behind.entries()) {
    tell(behind.length - done, failed)
    const summary = await makePreview(record, 'summary')
    if (summary) known.set(record.id, summary)
    else if (boards.get().some(({ id }) => id === record.id)) failed++
  }
  tell(0, failed)
}

/** Keeps `summaries` in step with the list of boards. */
export function keepSummaries(): void {
  let turn = Promise.resolve()
  let isDue = false
  boards.subscribe(() => {
    if (isDue) return
    isDue = true
    turn = turn.then(() => {
      isDue = false
      return catchUp()
    })
  })
}

/** For when boards may hold more with no later time of change, as after a restore. */
export const forgetSummaries = (): void => known.clear()
