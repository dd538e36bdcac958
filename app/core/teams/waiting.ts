import type { ReadableAtom } from 'nanostores'
import type { Clock } from '../../../signaling/platform/clock'
import type { OpenBoard } from '../open-board'
import { isAtRest } from '../sync/status'

const PATIENCE_MILLISECONDS = 10_000

/** Resolves with true once something holds, and with false if it has not within ten seconds. */
export function until(
  stores: readonly ReadableAtom<unknown>[],
  holds: () => boolean,
  clock: Clock,
): Promise<boolean> {
  if (holds()) return Promise.resolve(true)
  return new Promise((resolve) => {
    const stops = stores.map((store) => store.listen(() => holds() && end(true)))
    stops.push(clock.after(PATIENCE_MILLISECONDS, () => end(false)))
    function end(result: boolean): void {
      for (const stop of stops) stop()
      resolve(result)
    }
  })
}

/** Resolves when the writes so far have been stored, or have failed. */
export function saved({ stored: { saveState } }: OpenBoard, clock: Clock): Promise<unknown> {
  return until([saveState], () => saveState.get().name !== 'saving', clock)
}

/** Waits until a document has taken and given all that it can in its room. False if it is offline, out or too slow. */
export async function caughtUp(
  { sharing, stored }: Pick<OpenBoard, 'sharing' | 'stored'>,
  clock: Clock,
): Promise<boolean> {
  const { status, isOut } = sharing
  const isDone = (): boolean => !isOut.get() && isAtRest(status.get()) && stored.isSaved.get()
  const isOver = (): boolean => isDone() || isOut.get() || status.get().connection.name === 'waiting'
  await until([status, isOut, stored.isSaved], isOver, clock)
  return isDone()
}
