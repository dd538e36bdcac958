import type { ReadableAtom } from 'nanostores'
import { t } from '../language/translate'
import { isLockedOut } from '../sync/server/connection'
import type { Status } from '../sync/status'

/** After this many failed tries, the server counts as away. */
const ATTEMPTS = 3

/** Why the server will not hold the board however long one waits, if that is so. */
export function obstacleToHolding({ hold, connection, isOutdated }: Status, isOut: boolean): string | null {
  if (isOut) return t('An owner reset this board’s links without this device, so it no longer connects.')
  if (isOutdated) return t('A newer Meshboard has changed this board')
  switch (hold.name) {
    case 'off':
      return t('Not held on the server: opens while someone is online')
    case 'unavailable':
      return t('This server holds no boards: opens while someone is online')
    case 'too-large':
      return t('Too large to hold: opens while someone is online')
    case 'full':
      return t('The server has no space for it: opens while someone is online')
    case 'incomplete':
      return t('Not all of it is here: opens while someone who has it is online')
    default:
  }
  if (isLockedOut(connection)) return t('Sharing on this server needs an access code')
  const isAway =
    'trouble' in connection &&
    connection.trouble &&
    !('attempt' in connection && connection.attempt < ATTEMPTS)
  return isAway ? t('The server cannot be reached.') : null
}

/** Resolves when the server holds all that this device has, and rejects with the cause if it cannot. */
export function untilHeld(sharing: {
  readonly status: ReadableAtom<Status>
  readonly isOut: ReadableAtom<boolean>
}): Promise<void> {
  return new Promise((resolve, reject) => {
    function check(): void {
      const obstacle = obstacleToHolding(sharing.status.get(), sharing.isOut.get())
      if (obstacle) reject(new Error(obstacle))
      else if (sharing.status.get().hold.name === 'held') resolve()
      else return
      for (const stop of stops) stop()
    }
    const stops = [sharing.status.listen(check), sharing.isOut.listen(check)]
    check()
  })
}
