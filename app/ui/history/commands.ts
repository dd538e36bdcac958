import type { Board } from '../../board/board'
import type { Command } from '../../editor/commands/command'
import { t } from '../../language/translate'
import type { StoredBoard } from '../../storage/stored-board'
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
