import Copy from '@lucide/svelte/icons/copy'
import Pencil from '@lucide/svelte/icons/pencil'
import Trash from '@lucide/svelte/icons/trash-2'
import Undo from '@lucide/svelte/icons/undo-2'
import type { Board } from '../../core/board/board'
import { t } from '../../core/language/translate'
import { causeOf } from '../../core/storage/failure'
import { deleteBoard, duplicateBoard, renameBoard, setBinned } from '../../core/storage/library/board-actions'
import { copyBoard } from '../../core/storage/library/copy-board'
import type { BoardRecord } from '../../core/storage/library/library'
import type { StoredBoard } from '../../core/storage/stored-board'
import { confirm, openDialog } from '../kit/dialogs'
import type { MenuGroups } from '../kit/menu'
import { toast } from '../kit/toasts'
import { titleOf } from './wording'

export interface Home {
  readonly stored: StoredBoard
  readonly board: Board
  /** Runs a change to the stored boards, shows its failure if any, and lists them afresh. */
  change(work: () => Promise<unknown>): Promise<void>
}

const isOpen = ({ stored }: Home, { id }: BoardRecord): boolean => stored.record.get().id === id

export async function deleteForever(home: Home, records: readonly BoardRecord[], reason = ''): Promise<void> {
  const effect = t(
    'The drawing, its history and its keys are removed from this browser. Other people keep their copies.',
  )
  const agreed = await confirm({
    title: t('Delete {count, plural, one {this board} other {# boards}} forever?', { count: records.length }),
    message: `${reason} ${effect}`.trim(),
    action: t('Delete forever'),
    danger: true,
  })
  if (!agreed) return
  await home.change(async () => {
    for (const record of records) {
      // An open board stores itself again when its database goes.
      if (isOpen(home, record)) await home.stored.close()
      await deleteBoard(home.stored.store, record)
    }
  })
}

function rename(home: Home, record: BoardRecord): void {
  const onname = (title: string): Promise<void> =>
    home.change(async () =>
      isOpen(home, record) && !home.board.readOnly
        ? home.board.edit((edit) => edit.setTitle(title), { ignoresPause: true })
        : renameBoard(home.stored.store, record, title),
    )
  void openDialog(() => import('./NameDialog.svelte'), {
    title: t('Rename board'),
    name: record.title,
    onname,
  })
}

function duplicate(home: Home, record: BoardRecord): Promise<string> {
  const title = t('{title} (copy)', { title: titleOf(record) })
  return isOpen(home, record)
    ? copyBoard(home.stored.store, home.stored, title)
    : duplicateBoard(home.stored.store, record, title)
}

export function boardMenu(home: Home, record: BoardRecord): MenuGroups {
  const putBack = (): Promise<void> => home.change(() => setBinned(home.stored.store, record, false))
  const bin = (): Promise<void> =>
    home.change(async () => {
      try {
        await setBinned(home.stored.store, record, true)
      } catch (error) {
        if (causeOf(error) !== 'full') throw error
        // Marking a board takes room, and deleting it takes none.
        const reason = t(
          'This browser’s storage is too full to use the bin. Deleting the board frees its room at once.',
        )
        return deleteForever(home, [record], reason)
      }
      toast(t('“{title}” is in the bin.', { title: titleOf(record) }), {
        action: { label: t('Undo'), run: putBack },
      })
    })
  if (record.binnedAt !== null) {
    return [
      [{ label: t('Put back'), icon: Undo, run: putBack }],
      [{ label: t('Delete forever'), icon: Trash, danger: true, run: () => deleteForever(home, [record]) }],
    ]
  }
  return [
    [
      {
        label: t('Rename'),
        icon: Pencil,
        disabled: record.role === 'viewer',
        run: () => rename(home, record),
      },
      { label: t('Duplicate'), icon: Copy, run: () => home.change(() => duplicate(home, record)) },
    ],
    [{ label: t('Move to bin'), icon: Trash, danger: true, run: bin }],
  ]
}
