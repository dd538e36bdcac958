import { browserPorts } from '../../browser/network/ports'
import { browserStore } from '../../browser/storage/store'
import { unmeasured } from '../../core/board/text/fonts'
import type { TeamOptions } from '../../core/teams/team'
import { showError } from '../kit/toasts'
import { profile } from '../sharing/profile'

/** A team's document is small and shows no cursors, so it does without direct links. */
export const teamOptions: TeamOptions = {
  base: location.origin + location.pathname,
  store: browserStore,
  network: { ...browserPorts, openLink: null },
  measure: unmeasured,
  profile,
  isUnattended: true,
  onError: showError,
}
