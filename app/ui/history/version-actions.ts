import { nextTask } from '../../core/board/next-task'
import { restoreShapes } from '../../core/board/recovery'
import type { Board } from '../../core/board/board'
import type { Differences } from '../../core/board/recovery'
import { t } from '../../core/language/translate'
import type { Version } from '../../core/storage/board-database'
import type { StoredBoard } from '../../core/storage/stored-board'
import { packVersion } from '../../core/storage/versions/version-contents'
import { deleteVersion, nameVersion, writeVersion } from '../../core/storage/versions/versions'
import { confirm, openDialog } from '../kit/dialogs'
import { toast } from '../kit/toasts'
import { describeRollBack } from './wording'

/** Undefined if the person cancels. */
async function askForName(title: string, name: string): Promise<string | undefined> {
  let given: string | undefined
  const onname = async (typed: string): Promise<void> => void (given = typed)
  await openDialog(() => import('../home/NameDialog.svelte'), { title, name, onname })
  return given
}

export async function saveNamedVersion(stored: StoredBoard, board: Board): Promise<void> {
  const name = await askForName(t('Save a version'), '')
  if (name === undefined) return
  const { version, contents } = await packVersion(board.all(), { reason: 'named', name, takenAt: Date.now() })
  await writeVersion(await stored.database(), version, contents)
}

export async function renameVersion(stored: StoredBoard, version: Version): Promise<void> {
  const name = await askForName(t('Name this version'), version.name)
  if (name !== undefined) await nameVersion(await stored.database(), version, name)
}

export async function removeVersion(stored: StoredBoard, version: Version): Promise<void> {
  const agreed = await confirm({
    title: t('Delete this version?'),
    message: t('The board itself stays as it is.'),
    action: t('Delete version'),
    danger: true,
  })
  if (agreed) await deleteVersion(await stored.database(), version)
}

/** Makes the whole board what it was, after saying what that costs. False if the person thinks better of it. */
export async function rollBack(board: Board, version: Board, compare: () => Differences): Promise<boolean> {
  // Others may work on while the question is open. If the cost has changed, it is put again.
  for (let agreedTo = '', cost; (cost = describeRollBack(compare())) && cost !== agreedTo; agreedTo = cost) {
    const question = {
      title: t('Restore this version for everyone?'),
      message: cost,
      action: t('Restore'),
      danger: true,
    }
    if (!(await confirm(question))) return false
  }
  board.requireLead()
  version.hideCovered(false)
  await restoreShapes(board, version.all(), nextTask)
  toast(t('The version is restored, for everyone. Undo takes that back.'), { tone: 'success' })
  return true
}
