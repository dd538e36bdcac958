import { servedVersion } from '../../browser/offline/upgrade'
import { t } from '../../core/language/translate'
import type { StoredBoard } from '../../core/storage/stored-board'
import { toast } from '../kit/toasts'
import { homeAddress } from '../saving/navigation'
import { downloadBackup } from './backup'

/** Resolves when the writes that are under way have been stored, or have failed. */
function whenSettled({ saveState }: StoredBoard): Promise<void> {
  return new Promise((resolve) => {
    if (saveState.get().name !== 'saving') return resolve()
    const stop = saveState.listen(({ name }) => {
      if (name === 'saving') return
      stop()
      resolve()
    })
  })
}

/** Leaves a board for Home, unless that would lose work or end on the browser's error page. */
export async function goHome(stored: StoredBoard): Promise<void> {
  const action = { label: t('Back up everything'), run: () => void downloadBackup(stored) }
  // Without a service worker, as on plain http, every page has to come from the server.
  const isKept = isSecureContext && navigator.serviceWorker?.controller
  if (!isKept && (await servedVersion()) === 'none') {
    toast(t('Home opens when the server is back. You can go on with this board.'), { sticky: true, action })
    return
  }
  await whenSettled(stored)
  if (!stored.hasUnsavedWork) return location.assign(homeAddress())
  toast(t('This board is not saved, so it stays open here and Home opens in a new tab.'), {
    sticky: true,
    action,
  })
  open(homeAddress(), '_blank', 'noopener')
}
