import QrCode from '@lucide/svelte/icons/qr-code'
import { t } from '../../core/language/translate'
import type { WorkshopHost } from '../chrome/workshop-host'
import { addIcons } from '../commands/icons'
import { showInvitation } from './show-invitation'

export function startJoinCodes({ editor, sharing }: WorkshopHost): void {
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
