import QrCode from '@lucide/svelte/icons/qr-code'
import { t } from '../../core/language/translate'
import type { WorkshopHost } from '../chrome/workshop-host'
import { addIcons } from '../commands/icons'
import { showInvitation } from './show-invitation'

export function startDoor({ editor, sharing }: WorkshopHost): void {
  addIcons({ 'door.invite': QrCode })
  editor.commands.add([
    {
      id: 'door.invite',
      section: 'workshop',
      label: () => t('Invite the room…'),
      forViewers: true,
      enabled: () => !sharing.isOut.get(),
      run: () => showInvitation(sharing),
    },
  ])
}
