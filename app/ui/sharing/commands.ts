import type { Command } from '../../editor/commands/command'
import { t } from '../../core/language/translate'
import { showConnection, showPeople, showResetLinks, showShare } from './dialogs'
import type { Sharing } from '../../core/sharing/sharing'
import { openEditableCopy } from './editable-copy'

export function sharingCommands(sharing: Sharing): Command[] {
  const { access, isOut } = sharing
  const commands: Omit<Command, 'section'>[] = [
    {
      id: 'sharing.share',
      label: () => t('Share…'),
      enabled: () => !isOut.get(),
      run: () => showShare(sharing),
    },
    { id: 'sharing.people', label: () => t('People and your name…'), run: () => showPeople(sharing) },
    { id: 'sharing.connection', label: () => t('Connection…'), run: () => showConnection(sharing) },
    {
      id: 'sharing.reset',
      label: () => t('Reset links…'),
      enabled: () => !!access.get().owner && !isOut.get(),
      run: () => showResetLinks(sharing),
    },
    {
      id: 'sharing.copy',
      label: () => t('Make an editable copy'),
      enabled: () => sharing.status.get().hasBoard && (!access.get().editor || isOut.get()),
      run: () => void openEditableCopy(sharing),
    },
  ]
  return commands.map((command) => ({ ...command, section: 'people', forViewers: true }))
}
