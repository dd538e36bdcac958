import type { ReadableAtom } from 'nanostores'
import type { Clock } from '../../../signaling/platform/clock'
import type { Stamp } from '../../core/board/document/stamps'
import { isBy } from '../../core/changes/people'
import type { Companion } from '../../core/sync/status'

/** What someone brings within this time of coming may have been made while they were away. */
const ARRIVING_MILLISECONDS = 10_000
/** A stamp covers five minutes of work, and clocks differ. */
const RECENT_MILLISECONDS = 10 * 60_000

/** Tells a change that a companion is making now from one that was made apart and has only just come. */
export function liveChanges(
  companions: ReadableAtom<readonly Pick<Companion, 'subject'>[]>,
  isInStep: () => boolean,
  clock: Pick<Clock, 'now'>,
): (stamp: Stamp) => boolean {
  let cameAt = new Map<string, number>()
  companions.subscribe((present, before) => {
    if (
      present.length === before?.length &&
      present.every(({ subject }, at) => subject === before[at]?.subject)
    )
      return
    cameAt = new Map(present.map(({ subject }) => [subject, cameAt.get(subject) ?? clock.now()]))
  })
  return (stamp) => {
    const since = cameAt.get(
      companions.get().find(({ subject }) => isBy(stamp, { device: subject }))?.subject ?? '',
    )
    if (since === undefined || !isInStep()) return false
    return clock.now() - since > ARRIVING_MILLISECONDS || Date.now() - stamp.at < RECENT_MILLISECONDS
  }
}
