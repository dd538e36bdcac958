import { atom, computed } from 'nanostores'
import { browserStore } from '../../browser/storage/store'
import type { News } from '../../core/changes/news'
import { readSeen } from '../../core/changes/seen'
import { batchesOf, inSlices, UNWATCHED } from '../../core/files/job'
import type { BoardRecord } from '../../core/storage/library/library'
import { isCurrent, readPreviews } from '../../core/storage/library/previews'
import { profile } from '../sharing/profile'
import { boards } from './boards'
import { makePreview } from './make-preview'
import type { Summary } from './preview-kinds'
import type { Reader } from './preview.worker'

const NO_NEWS: News = { changes: 0, people: [], mentions: [] }
const READ_AT_ONCE = 50
/** Half the time to make one is spent waiting for the store. */
const MADE_AT_ONCE = 3
/** The page hears of new summaries at most this often, since each time it searches again. */
const TELL_MILLISECONDS = 250

interface Summaries {
  readonly byBoard: ReadonlyMap<string, Summary>
  /** How many boards are still to be read, and how many could not be. A search may miss words of either. */
  readonly waiting: number
  readonly failed: number
}

export const summaries = atom<Summaries>({ byBoard: new Map(), waiting: 0, failed: 0 })

/** The unread comments that name this person, on every board outside the bin, the latest first. */
export const mentions = computed([boards, summaries], (records, { byBoard }) =>
  records
    .filter(({ binnedAt }) => binnedAt === null)
    .flatMap((record) => byBoard.get(record.id)?.news.mentions.map((one) => ({ ...one, record })) ?? [])
    .sort((a, b) => (b.at ?? 0) - (a.at ?? 0)),
)

const known = new Map<string, Summary>()
let toldAt = -Infinity

function tell(waiting: number, failed: number): void {
  if (waiting > 0 && performance.now() - toldAt < TELL_MILLISECONDS) return
  toldAt = performance.now()
  summaries.set({ byBoard: new Map(known), waiting, failed })
}

const readerOf = (record: BoardRecord): Reader => ({
  name: profile.get().name,
  seen: readSeen(browserStore, record),
})

/** Takes a summary in, and says whether it is up to date. The words of one that is not are still worth searching. */
function adopt(record: BoardRecord, summary: Summary | undefined): boolean {
  if (!summary) return false
  const hasReadMore = summary.reader !== JSON.stringify(readerOf(record))
  known.set(record.id, hasReadMore ? { ...summary, news: NO_NEWS, reader: '' } : summary)
  return !hasReadMore && isCurrent(summary, record)
}

/** Reads the stored summaries, and then has those made that are missing or behind their boards. */
async function catchUp(): Promise<void> {
  const unknown: BoardRecord[] = []
  await inSlices(
    boards.get(),
    UNWATCHED,
    (record) => adopt(record, known.get(record.id)) || unknown.push(record),
  )
  const behind: BoardRecord[] = []
  for (const [done, batch] of batchesOf(unknown, READ_AT_ONCE).entries()) {
    tell(unknown.length - done * READ_AT_ONCE + behind.length, 0)
    const ids = batch.map(({ id }) => id)
    const stored = await readPreviews<Summary>(browserStore, ids, 'summary').catch(() => [])
    behind.push(...batch.filter((record, index) => !adopt(record, stored[index])))
  }
  // A stored summary that is nearly right must not wait for a large board to be read.
  toldAt = -Infinity
  let [left, failed] = [behind.length, 0]
  const queue = behind.values()
  async function makeNext(): Promise<void> {
    for (const record of queue) {
      tell(left, failed)
      const summary = await makePreview({ record, name: 'summary', reader: readerOf(record) })
      left--
      if (summary) known.set(record.id, summary)
      else if (boards.get().some(({ id }) => id === record.id)) failed++
    }
  }
  await Promise.all(Array.from({ length: MADE_AT_ONCE }, makeNext))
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
