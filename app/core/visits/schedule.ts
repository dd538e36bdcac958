import type { Call } from '../../../signaling/protocol/watch'
import type { BoardRecord } from '../storage/library/library'

const HOUR = 3600_000
const DAY = 24 * HOUR
/** The least time between two visits to a board, and the usual time, which doubles with each that changes nothing. */
const REST_MILLISECONDS = { least: 2000, usual: 15_000, most: 10 * 60_000 }
/** After this many visits that changed nothing, even someone who is waiting has to wait for the usual rest. */
const PROMPT_ANSWERS = 3

/**
 * Why a board is visited, the most urgent first.
 * - `answer`: someone whose copy differs is waiting in the room.
 * - `meet`: someone whose copy differs is online, so the visit waits for them to answer.
 * - `errand`: the server may have news, or lack some.
 */
export const REASONS = ['answer', 'meet', 'errand'] as const
export type Reason = (typeof REASONS)[number]

/** What the server says of a board, with this device's own mark. */
export interface Situation extends Omit<Call, 'tag'> {
  readonly mark: string
  /** Which connection to the server it was heard on. */
  readonly connection: number
}

const summaryOf = ({ mark, others, connection }: Situation): string =>
  [connection, mark, ...new Set(others.map((other) => other.mark).sort())].join()

const newsOf = ({ latest, connection }: Situation): string => `${connection} ${latest}`

/** Whether the record alone calls for a visit. The rounds catch what the watch cannot know, such as an eviction. */
function isOverdue({ visited, rooms, changedAt, successor }: BoardRecord, date: number): boolean {
  if (successor || !visited || visited.room !== rooms[0] || visited.changedAt !== changedAt) return true
  const isRecent = date - (changedAt ?? 0) < 7 * DAY
  return Math.abs(date - visited.at) > (isRecent ? HOUR : DAY)
}

/** When one board is due for a visit. */
export class Schedule {
  /** The server process that had the room has gone, and with it what it held. */
  hasLostProcess = false
  private leftAt = -Infinity
  private wasQuick = false
  /** The situation that the last visit began in, and how many before it began in the same one. */
  private tried = { summary: '', repeats: 0 }
  /** Two copies that cannot be made equal would otherwise take turns at being news to each other. */
  private newsFetched = ''

  reasonAt(now: number, date: number, record: BoardRecord, situation: Situation): Reason | null {
    const { mark, latest, others } = situation
    const hasNews = latest !== mark && newsOf(situation) !== this.newsFetched
    if (others.length === 0 && !hasNews && !this.hasLostProcess && !isOverdue(record, date)) {
      this.tried = { summary: '', repeats: 0 }
      return null
    }
    const repeats = summaryOf(situation) === this.tried.summary ? this.tried.repeats + 1 : 0
    const isAwaited = others.some(({ place }) => place === 'waiting')
    const isPrompt = isAwaited ? repeats < PROMPT_ANSWERS : this.wasQuick && repeats === 0
    const { least, usual, most } = REST_MILLISECONDS
    const rest = isPrompt ? least : Math.min(most, usual * 2 ** Math.max(0, repeats - 1))
    if (now - this.leftAt < rest) return null
    if (isAwaited) return 'answer'
    return others.length > 0 ? 'meet' : 'errand'
  }

  /** Notes a visit that began in this situation. */
  visited(now: number, situation: Situation, { isComplete = false, hadCompany = false }): void {
    const summary = summaryOf(situation)
    this.tried = { summary, repeats: summary === this.tried.summary ? this.tried.repeats + 1 : 0 }
    this.leftAt = now
    this.wasQuick = isComplete && !hadCompany
    if (!isComplete) return
    this.newsFetched = newsOf(situation)
    this.hasLostProcess = false
  }
}
