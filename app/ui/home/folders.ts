import { randomBytes } from '@noble/hashes/utils.js'
import { atom, computed } from 'nanostores'
import { array, string } from 'valibot'
import { browserStore } from '../../browser/storage/store'
import { newBoardAccess } from '../../core/access/keys'
import { language, t } from '../../core/language/translate'
import { fileBoard } from '../../core/storage/library/board-actions'
import { listBoards, newRecord, reviseBoard, type BoardRecord } from '../../core/storage/library/library'
import { confirm, openDialog } from '../kit/dialogs'
import { remember } from '../kit/remembered'
import { showFailure } from '../saving/failure'
import { boards, changeBoards } from './boards'
import { linkToBoard } from './links'
import { goTo, RECENT } from './places'

/** Each board's record names its folder. This list is for folders that hold no board yet, or no longer. */
const made = atom<string[]>([])
addEventListener('storage', remember('folders', made, array(string())))

export const folders = computed([made, boards], (names, records) =>
  [...new Set([...names, ...records.flatMap(({ folder }) => folder || [])])].sort(
    new Intl.Collator(language(), { numeric: true }).compare,
  ),
)

export const placeOfFolder = (name: string): string => `folder:${name}`

const keepFolder = (name?: string): void => void (name && made.set([...new Set([...made.get(), name])]))

function askName(title: string, name: string, onname: (name: string) => void): void {
  void openDialog(() => import('./NameDialog.svelte'), { title, name, onname })
}

/** An empty name takes the board out of its folder. */
export function moveToFolder(record: BoardRecord, folder: string): Promise<void> {
  keepFolder(record.folder)
  return changeBoards(() => fileBoard(browserStore, record, { folder }))
}

export function openNewBoardIn(folder: string): Promise<void> {
  const record = { ...newRecord(newBoardAccess(randomBytes)), isMadeHere: true, folder }
  return reviseBoard(browserStore, record, () => record).then(
    () => location.assign(linkToBoard(record)),
    showFailure,
  )
}

/** Asks for a name. The folder then takes the board, or is shown if there is none. */
export function newFolder(record?: BoardRecord): void {
  askName(t('New folder'), '', (name) => {
    keepFolder(name)
    if (record) void moveToFolder(record, name)
    else goTo(placeOfFolder(name))
  })
}

function refile(from: string, folder: string): Promise<void> {
  keepFolder(folder)
  goTo(folder ? placeOfFolder(folder) : RECENT, 'replace')
  return changeBoards(async () => {
    for (const record of await listBoards(browserStore))
      if (record.folder === from) await fileBoard(browserStore, record, { folder })
    made.set(made.get().filter((name) => name !== from))
  })
}

export function renameFolder(name: string): void {
  askName(t('Rename folder'), name, async (wanted) => {
    if (wanted === name) return
    const mayGoOn =
      !folders.get().includes(wanted) ||
      (await confirm({
        title: t('Merge the folders?'),
        message: t('There is already a folder named “{name}”.', { name: wanted }),
        action: t('Merge'),
      }))
    if (mayGoOn) await refile(name, wanted)
  })
}

export async function removeFolder(name: string): Promise<void> {
  const mayGoOn =
    !boards.get().some(({ folder }) => folder === name) ||
    (await confirm({
      title: t('Remove the folder “{name}”?', { name }),
      message: t('Its boards are kept, and stay under Recent.'),
      action: t('Remove folder'),
    }))
  if (mayGoOn) await refile(name, '')
}
