import { onNews } from '../browser/visits/news'
import { showAsOpen, startVisits } from '../browser/visits/start'
import { putOffVisits } from '../browser/visits/visiting-worker'
import { t } from '../core/language/translate'
import type { Shown } from '../core/visits/standing'
import type { WorkshopHost } from '../ui/chrome/workshop-host'
import { toast } from '../ui/kit/toasts'
import { callOnTeams } from '../ui/teams/on-board'
import { isGuestsPhone } from './guests-phone'

/** Has this page keep the browser's other boards in step. `opened` is the board that it shows, if any. */
export function serveOtherBoards(opened?: Shown & Pick<WorkshopHost, 'editor'>): void {
  if (opened) {
    if (isGuestsPhone(opened.editor.board)) putOffVisits()
    showAsOpen(opened)
    callOnTeams(opened)
  } else startVisits()
  onNews(({ title, hasLeftBehind }) => {
    if (!hasLeftBehind) return
    const message = t(
      'Some of your copy of “{title}” from before its new link was not added to the board. All of it is in that board’s History.',
      { title: title || t('Untitled board') },
    )
    toast(message, { sticky: true })
  })
}
