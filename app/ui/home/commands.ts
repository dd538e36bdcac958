import type { Board } from '../../core/board/board'
import type { Command } from '../../editor/commands/command'
import { t } from '../../core/language/translate'
import type { StoredBoard } from '../../core/storage/stored-board'
import { loadOnDemand } from '../kit/on-demand'
import { openCopy, openNewBoard } from '../saving/navigation'

export function homeCommands(stored: StoredBoard, board: Board): Command[] {
  const common = { section: 'board', forViewers: true } as const
  return [
    {
      ...common,
      id: 'home',
      label: () => t('Home'),
      run: () => void loadOnDemand(() => import('./go-home')).then((loaded) => loaded?.goHome(stored)),
    },
    { ...common, id: 'new-board', label: () => t('New board'), run: openNewBoard },
    {
      ...common,
      id: 'copy-board',
      label: () => t('Make a copy'),
      run: () =>
        void openCopy(stored, t('{title} (copy)', { title: board.title.get() || t('Untitled board') })),
    },
  ]
}
