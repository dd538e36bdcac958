import { t } from '../../core/language/translate'
import type { StoredBoard } from '../../core/storage/stored-board'
import type { Command } from '../../editor/commands/command'
import type { Editor } from '../../editor/editor'
import { openPanel } from '../chrome/side-panel'

export function historyCommands(open: { stored: StoredBoard; editor: Editor }): Command[] {
  const common = { section: 'board', forViewers: true } as const
  const show = (first: 'versions' | 'deleted'): void =>
    void openPanel(() => import('./HistoryPanel.svelte'), { ...open, first })
  return [
    { ...common, id: 'history', label: () => t('History'), run: () => show('versions') },
    { ...common, id: 'recently-deleted', label: () => t('Recently deleted'), run: () => show('deleted') },
  ]
}
