import AtSign from '@lucide/svelte/icons/at-sign'
import Clock from '@lucide/svelte/icons/clock'
import Folder from '@lucide/svelte/icons/folder'
import FolderX from '@lucide/svelte/icons/folder-x'
import Pencil from '@lucide/svelte/icons/pencil'
import Star from '@lucide/svelte/icons/star'
import Trash from '@lucide/svelte/icons/trash-2'
import { computed } from 'nanostores'
import { t } from '../../core/language/translate'
import { moveToBin, setStarred } from './board-menu'
import { boards } from './boards'
import {
  folders,
  moveToFolder,
  newFolder,
  openNewBoardIn,
  placeOfFolder,
  removeFolder,
  renameFolder,
} from './folders'
import MentionList from './MentionList.svelte'
import { BIN, RECENT, sections, type Place, type Section } from './places'
import { mentions } from './summaries'

const mainPlaces = computed([boards, mentions], (records, unread): Place[] => [
  {
    id: RECENT,
    label: t('Recent'),
    icon: Clock,
    emptyText: t(
      'Boards that you draw on or open appear here. Missing some? They may be stored under another address.',
    ),
    holds: () => true,
  },
  {
    id: 'starred',
    label: t('Starred'),
    icon: Star,
    emptyText: t('Star the boards that you come back to, and they appear here.'),
    holds: ({ isStarred }) => !!isStarred,
    take: (record) => setStarred(record, true),
  },
  {
    id: 'mentions',
    label: t('Mentions'),
    icon: AtSign,
    count: unread.length,
    isUnread: true,
    emptyText:
      unread.length > 0
        ? ''
        : t('When someone writes @ and your name in a comment, it appears here until you have read it.'),
    view: { component: MentionList, props: {} },
  },
  {
    id: BIN,
    label: t('Bin'),
    icon: Trash,
    count: records.filter(({ binnedAt }) => binnedAt !== null).length,
    emptyText: t('The bin is empty. Boards that you move here stay until you delete them.'),
    holds: () => true,
    take: moveToBin,
  },
])

const folderPlace = (name: string): Place => ({
  id: placeOfFolder(name),
  label: name,
  icon: Folder,
  emptyText: t('This folder is empty. Drag a board onto it, or choose “Move to folder” in a board’s menu.'),
  holds: ({ folder }) => folder === name,
  take: (record) => moveToFolder(record, name),
  newBoard: () => openNewBoardIn(name),
  menu: () => [
    [
      { label: t('Rename'), icon: Pencil, run: () => renameFolder(name) },
      { label: t('Remove folder'), icon: FolderX, run: () => removeFolder(name) },
    ],
  ],
})

/** The whole sidebar: the places that everyone has, this person's folders, and what other features add. */
export const sidebar = computed([mainPlaces, folders, sections], (places, names, added): Section[] => [
  { id: 'main', label: '', places },
  {
    id: 'folders',
    label: t('Folders'),
    places: names.map(folderPlace),
    add: { label: t('New folder'), run: () => newFolder() },
  },
  ...added,
])
