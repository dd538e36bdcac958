import FileText from '@lucide/svelte/icons/file-text'
import { whenAssetsLoaded } from '../../core/board/drawing/pending-assets'
import { t } from '../../core/language/translate'
import type { Command } from '../../editor/commands/command'
import { addIcons } from '../commands/icons'
import type { FilePorts } from '../files/ports'
import { openDialog } from '../kit/dialogs'

export function summaryCommand(ports: FilePorts): Command {
  addIcons({ 'work.summary': FileText })
  return {
    id: 'work.summary',
    section: 'workshop',
    label: () => t('Summary…'),
    keywords: () => ['Markdown', 'PDF'],
    forViewers: true,
    enabled: () => ports.editor.board.size > 0,
    run: () =>
      void whenAssetsLoaded().then(() => openDialog(() => import('./SummaryView.svelte'), { ports })),
  }
}
