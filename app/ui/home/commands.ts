import type { Board } from '../../core/board/board'
import type { Command } from '../../editor/commands/command'
import { t } from '../../core/language/translate'
import type { StoredBoard } from '../../core/storage/stored-board'
import { openDialog } from '../kit/dialogs'
import { openCopy, openNewBoard } from '../saving/navigation'
import { titleOf } from './wording'

export function homeCommands(open: {
  stored: StoredBoard
  board: Board
  openFile: (file: File) => Promise<void>
}): Command[] {
  const common = { section: 'board', forViewers: true } as const
  return [
    {
      ...common,
      id: 'my-boards',
      label: () => t('My boards'),
      run: () => void openDialog(() => import('./HomeDialog.svelte'), open),
    },
    { ...common, id: 'new-board', label: () => t('New board'), run: openNewBoard },
    {
      ...common,
      id: 'copy-board',
      label: () => t('Make a copy'),
      run: () =>
        void openCopy(
          open.stored,
          t('{title} (copy)', { title: titleOf({ title: open.board.title.get() }) }),
        ),
    },
  ]
}
