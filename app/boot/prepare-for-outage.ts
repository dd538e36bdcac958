import { t } from '../core/language/translate'
import { installForOfflineStart } from '../browser/offline/install'
import { watchForUpgrade } from '../browser/offline/upgrade'
import type { WorkshopHost } from '../ui/chrome/workshop-host'
import { loadExporting, loadImporting } from '../ui/files/tasks'
import { isTaskRunning, toast } from '../ui/kit/toasts'
import { offerOtherAddress } from '../ui/sharing/offer-other-address'
import { serverAnswers } from '../ui/sharing/server-answers'
import { isGuestsPhone } from './guests-phone'

/** Beyond the bundles of scripts/bundles.ts, which come with this file and hold all that a guest works with. */
const ON_DEMAND = import.meta.glob([
  '../ui/**/?*Dialog.svelte',
  '!../ui/{teams,screens}/*',
  '!../ui/facilitation/*',
  '../ui/home/go-home.ts',
  '../ui/diagrams/lay-out.ts',
  '../ui/files/{pasting,transfers}.ts',
  '../ui/text/*.svelte',
  '../core/board/text/unicode-breaks.ts',
  '../ui/{changes,finding,frames,history,shapes}/*Panel.svelte',
  '../ui/containers/TableButtons.svelte',
  '../ui/chrome/LinkChip.svelte',
])

/** What only the one who prepares a workshop and sends its summary needs. */
const FOR_OWNERS = [
  () => import('../ui/templates/TemplatePicker.svelte'),
  () => import('../ui/templates/SaveTemplate.svelte'),
  async () => (await import('../workshop/templates/words')).loadWords(),
  () => import('../ui/summary/SummaryView.svelte'),
]

/** Readies the tab for the server to go away, or to come back as another version. */
export async function prepareForOutage(host: WorkshopHost, isKiosk: boolean): Promise<void> {
  const { editor, sharing, stored } = host
  const action = { label: t('Reload'), run: () => location.reload() }
  if (!isKiosk) {
    offerOtherAddress(host)
    watchForUpgrade(serverAnswers(sharing), () =>
      toast(t('A new version of Meshboard is ready.'), { sticky: true, action }),
    )
  }
  void installForOfflineStart()
  if (!isKiosk && isGuestsPhone(editor.board)) {
    // Downloading the board may become the only way to keep it.
    stored.saveState.subscribe(({ name }) => name === 'failed' && void loadExporting().catch(() => {}))
    return
  }
  // Plain http has no service worker, so there the menus and dialogs are kept by being loaded.
  for (const load of [
    loadExporting,
    loadImporting,
    ...Object.values(ON_DEMAND),
    () => import('roughjs'),
    ...(editor.board.isOwner ? FOR_OWNERS : []),
  ]) {
    // Each would cost a stroke or a drag a frame, and hold up an import.
    while (editor.pointers.isDragging || isTaskRunning())
      await new Promise((resolve) => setTimeout(resolve, 250))
    await load().catch(() => {})
  }
}
