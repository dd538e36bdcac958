import { t } from '../../core/language/translate'
import type { JoinCodeTrouble } from '../../core/sync/join-code/line'

/** Why a code or a knock came to an end, and what to do. */
export function explainJoinCode(trouble: JoinCodeTrouble | 'worn-out'): string {
  switch (trouble) {
    case 'unknown':
      return t('No board has this code. Check the digits, or ask the host whether it has expired.')
    case 'expired':
      return t('This code has expired.')
    case 'guessing':
      return t('Too many wrong codes came from this network. Wait a few seconds, and try again.')
    case 'full':
      return t('Too many people are waiting. Knock again in a moment.')
    case 'dismissed':
      return t('The host did not let you in.')
    case 'host-left':
      return t('The host ended this code, or lost their connection. Knock again, or ask for a new code.')
    case 'worn-out':
      return t('This code was knocked on too often, so it was ended.')
    case 'locked':
      return t('Sharing on this server needs an access code')
    case 'version':
      return t('The server runs another version of Meshboard. Reload this page to connect.')
    case 'invalid':
    case 'over-limit':
      return t('This tab and the server could not understand each other.')
    default:
      return t('The server cannot be reached.')
  }
}
