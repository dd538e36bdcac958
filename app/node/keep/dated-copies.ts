import { mkdir, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { packVersion } from '../../core/storage/versions/version-contents'
import { writeVersion } from '../../core/storage/versions/versions'
import { listWithoutDrafts, writeAtomically } from '../write-atomically'
import { PRIVATE, slugOf } from './file-names'
import { UnpackedBoard } from './unpacked-board'

const HOUR = 3600_000
const DAY = 24 * HOUR

/** Up to each age, one copy is kept for each stretch of this length. */
const SPACINGS = [
  { age: 2 * DAY, stretch: HOUR },
  { age: 30 * DAY, stretch: DAY },
  { age: 365 * DAY, stretch: 30 * DAY },
  { age: Infinity, stretch: 365 * DAY },
] as const

const NAME = /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d)Z-.*-(\d+)-shapes\.zip$/

/** The copies to drop. The newest stays, and the fullest of each stretch, so a wipe never pushes out what it took. */
export function surplusCopies(names: readonly string[], now: number): string[] {
  const copies = names.toSorted().flatMap((name) => {
    const [, hour, minute, second, shapes] = NAME.exec(name) ?? []
    return hour ? { name, at: Date.parse(`${hour}:${minute}:${second}Z`), shapes: Number(shapes) } : []
  })
  const stretches = new Set<string>()
  const fullestFirst = copies.toSorted((a, b) => b.shapes - a.shapes || b.at - a.at)
  return fullestFirst.flatMap(({ name, at }) => {
    const { stretch } = SPACINGS.find(({ age }) => now - at < age) ?? SPACINGS[3]
    const key = `${stretch}:${Math.floor(at / stretch)}`
    const isFullest = !stretches.has(key)
    stretches.add(key)
    return isFullest || name === copies.at(-1)?.name ? [] : name
  })
}

/** Whether a file holds the last state of an hour that is over. */
export async function isFromEarlierHour(path: string): Promise<boolean> {
  return Math.floor((await stat(path)).mtimeMs / HOUR) !== Math.floor(Date.now() / HOUR)
}

/**
 * Copies a backup into `folder`, and thins the copies there. **Restore** merges and never rolls back, so the copy also
 * holds its own state as a named version, which the board's history can then go back to.
 */
export async function keepDatedCopy(path: string, folder: string): Promise<void> {
  const [{ mtime }, unpacked] = [await stat(path), await UnpackedBoard.read(path)]
  const [board, time] = [await unpacked.board(), mtime.toISOString().slice(0, 19)]
  const name = `Backup of ${time.replace('T', ' ')} UTC`
  const about = { reason: 'named', name, takenAt: mtime.getTime() } as const
  const { version, contents } = await packVersion(board.all(), about)
  if (board.size > 0) await writeVersion(unpacked.database, version, contents)
  await mkdir(folder, { recursive: true, mode: PRIVATE.folder })
  const fileName = `${time.replaceAll(':', '-')}Z-${slugOf(board.title.get())}-${board.size}-shapes.zip`
  await writeAtomically(join(folder, fileName), await unpacked.pack(), PRIVATE.file)
  for (const surplus of surplusCopies(await listWithoutDrafts(folder), Date.now()))
    await rm(join(folder, surplus))
}
