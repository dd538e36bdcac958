import LayoutTemplate from '@lucide/svelte/icons/layout-template'
import Save from '@lucide/svelte/icons/save'
import { t } from '../../core/language/translate'
import type { Command } from '../../editor/commands/command'
import { addIcons } from '../commands/icons'
import type { FilePorts } from '../files/ports'
import { openDialog } from '../kit/dialogs'

export function templateCommands(ports: FilePorts): Command[] {
  addIcons({ 'work.template': LayoutTemplate, 'template.save': Save })
  return [
    {
      id: 'work.template',
      section: 'workshop',
      label: () => t('Add a template…'),
      keywords: () => [t('Kanban'), t('Retrospective')],
      leads: true,
      run: () => void openDialog(() => import('./TemplatePicker.svelte'), { ports }),
    },
    {
      id: 'template.save',
      section: 'workshop',
      label: () => t('Save as template…'),
      leads: true,
      enabled: () => ports.editor.board.size > 0,
      run: () => void openDialog(() => import('./SaveTemplate.svelte'), { ports }),
    },
  ]
}
