import type { Board } from '../../core/board/board'
import type { Command } from '../../editor/commands/command'
import { t } from '../../core/language/translate'
import type { StoredBoard } from '../../core/storage/stored-board'
import { openDialog } from '../kit/dialogs'

export function historyCommands(open: { stored: StoredBoard; board: Board }): Command[] {
  return [
    {
      id: 'history',
      section: 'board',
      forViewers: true,
      label: () => t('History'),
      run: () => void openDialog(() => import('./HistoryDialog.svelte'), open),
    },
  ]
}
