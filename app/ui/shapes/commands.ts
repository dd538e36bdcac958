import BookmarkPlus from '@lucide/svelte/icons/bookmark-plus'
import Workflow from '@lucide/svelte/icons/workflow'
import { isBindable } from '../../core/board/binding'
import { t } from '../../core/language/translate'
import { addIcons } from '../commands/icons'
import type { FilePorts } from '../files/ports'
import { openDialog } from '../kit/dialogs'
import { loadOnDemand } from '../kit/on-demand'
import { summaryCommand } from '../summary/command'
import { templateCommands } from '../templates/commands'

export function addShapeCommands(ports: FilePorts): void {
  const { editor } = ports
  const { selection } = editor
  addIcons({ 'selection.connect': Workflow, 'selection.save': BookmarkPlus })
  editor.commands.add([
    ...templateCommands(ports),
    summaryCommand(ports),
    {
      id: 'selection.connect',
      section: 'edit',
      label: () => t('Connect to…'),
      keys: ['Shift+A'],
      enabled: () => !!selection.now.only && isBindable(selection.now.only),
      run() {
        const from = selection.now.only
        if (from) void openDialog(() => import('./ConnectDialog.svelte'), { editor, from })
      },
    },
    {
      id: 'selection.save',
      section: 'edit',
      label: () => t('Save to My library'),
      enabled: () => selection.now.ids.size > 0,
      run: () =>
        void loadOnDemand(() => import('./library-actions')).then((actions) => actions?.saveAndShow(ports)),
    },
  ])
}
