import { t } from '../language/translate'

/** Why this browser did not keep something. `newer` means that a later release wrote the database. */
export type Cause = 'full' | 'blocked' | 'newer' | 'deleted'

const DELETED = 'BoardDeletedError'

export const deletedBoardError = (): DOMException => new DOMException('The board was deleted.', DELETED)

export function causeOf(error: unknown): Cause {
  const name = error instanceof DOMException ? error.name : ''
  if (name === 'QuotaExceededError') return 'full'
  if (name === DELETED) return 'deleted'
  return name === 'VersionError' ? 'newer' : 'blocked'
}

export function describeCause(cause: Cause): string {
  switch (cause) {
    case 'full':
      return t('This browser’s storage is full. Free some disk space, or delete a board from Home.')
    case 'deleted':
      return t('This board was deleted from this browser in another tab.')
    case 'blocked':
      return t('This browser is not letting Meshboard store anything. Allow site data for this address.')
    case 'newer':
      return t(
        'A newer version of Meshboard stored the boards in this browser, so they are left untouched. Reload, or update the server.',
      )
  }
}

/** Words for whatever an action on stored boards threw. */
export function describeFailure(error: unknown): string {
  return error instanceof Error && !(error instanceof DOMException)
    ? error.message
    : describeCause(causeOf(error))
}
