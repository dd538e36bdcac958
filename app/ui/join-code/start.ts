import QrCode from '@lucide/svelte/icons/qr-code'
import { t } from '../../core/language/translate'
import type { WorkshopHost } from '../chrome/workshop-host'
import { addIcons } from '../commands/icons'
import { loadOnDemand } from '../kit/on-demand'
import { keptCode } from './kept-code'
import { showInvitation } from './show-invitation'

export function startJoinCodes({ editor, sharing }: WorkshopHost): void {
  const isHosting = (): boolean => !!keptCode(sharing.access.get().room) && !sharing.isOut.get()
  if (isHosting())
    void loadOnDemand(() => import('./hosting')).then(
      (hosting) => isHosting() && hosting?.hostJoinCode(sharing),
    )
  addIcons({ 'join-code.invite': QrCode })
  editor.commands.add([
    {
      id: 'join-code.invite',
      section: 'workshop',
      label: () => t('Invite the room…'),
      forViewers: true,
      enabled: () => !sharing.isOut.get(),
      run: () => showInvitation(sharing),
    },
  ])
}
