import Copy from '@lucide/svelte/icons/copy'
import FolderInput from '@lucide/svelte/icons/folder-input'
import FolderPlus from '@lucide/svelte/icons/folder-plus'
import Pencil from '@lucide/svelte/icons/pencil'
import Trash from '@lucide/svelte/icons/trash-2'
import Undo from '@lucide/svelte/icons/undo-2'
import { browserStore } from '../../browser/storage/store'
import { readFragment } from '../../core/access/link'
import { accessFrom } from '../../core/access/keys'
import { t } from '../../core/language/translate'
import { causeOf } from '../../core/storage/failure'
import {
  deleteBoard,
  duplicateBoard,
  fileBoard,
  renameBoard,
  setBinned,
} from '../../core/storage/library/board-actions'
import { newRecord, type BoardRecord } from '../../core/storage/library/library'
import { confirm, openDialog } from '../kit/dialogs'
import type { MenuGroups, MenuItem } from '../kit/menu'
import { toast } from '../kit/toasts'
import { changeBoards } from './boards'
import { folders, moveToFolder, newFolder } from './folders'
import { titleOf } from './wording'

/** Other features add their items to each board's menu here. */
export const boardMenuExtras: ((record: BoardRecord) => MenuItem[])[] = []

export async function deleteForever(records: readonly BoardRecord[], reason = ''): Promise<void> {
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
  await changeBoards(async () => {
    for (const record of records) await deleteBoard(browserStore, record)
  })
}

function rename(record: BoardRecord): void {
  void openDialog(() => import('./NameDialog.svelte'), {
    title: t('Rename board'),
    name: record.title,
    onname: (title) => changeBoards(() => renameBoard(browserStore, record, title)),
  })
}

/** The copy stays in the folder, where the person is looking. */
function duplicate(record: BoardRecord): Promise<void> {
  return changeBoards(async () => {
    const fragment = await duplicateBoard(
      browserStore,
      record,
      t('{title} (copy)', { title: titleOf(record) }),
    )
    const { folder } = record
    if (folder) await fileBoard(browserStore, newRecord(accessFrom(readFragment(fragment))), { folder })
  })
}

export const setStarred = (record: BoardRecord, isStarred: boolean): Promise<void> =>
  changeBoards(() => fileBoard(browserStore, record, { isStarred }))

const putBack = (record: BoardRecord): Promise<void> =>
  changeBoards(() => setBinned(browserStore, record, false))

export function moveToBin(record: BoardRecord): Promise<void> {
  return changeBoards(async () => {
    try {
      await setBinned(browserStore, record, true)
    } catch (error) {
      if (causeOf(error) !== 'full') throw error
      // Marking a board takes room, and deleting it takes none.
      const reason = t(
        'This browser’s storage is too full to use the bin. Deleting the board frees its room at once.',
      )
      return deleteForever([record], reason)
    }
    toast(t('“{title}” is in the bin.', { title: titleOf(record) }), {
      action: { label: t('Undo'), run: () => putBack(record) },
    })
  })
}

function folderMenu(record: BoardRecord): MenuGroups {
  const choice = (label: string, folder: string): MenuItem => ({
    label,
    checked: (record.folder ?? '') === folder,
    run: () => moveToFolder(record, folder),
  })
  return [
    [choice(t('No folder'), ''), ...folders.get().map((name) => choice(name, name))],
    [{ label: t('New folder'), icon: FolderPlus, run: () => newFolder(record) }],
  ]
}

export function boardMenu(record: BoardRecord): MenuGroups {
  if (record.binnedAt !== null) {
    return [
      [{ label: t('Put back'), icon: Undo, run: () => putBack(record) }],
      [{ label: t('Delete forever'), icon: Trash, danger: true, run: () => deleteForever([record]) }],
    ]
  }
  return [
    [
      { label: t('Rename'), icon: Pencil, disabled: record.role === 'viewer', run: () => rename(record) },
      { label: t('Duplicate'), icon: Copy, run: () => duplicate(record) },
      { label: t('Move to folder'), icon: FolderInput, groups: folderMenu(record) },
    ],
    boardMenuExtras.flatMap((itemsFor) => itemsFor(record)),
    [{ label: t('Move to bin'), icon: Trash, danger: true, run: () => moveToBin(record) }],
  ]
}
