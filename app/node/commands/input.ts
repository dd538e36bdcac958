import { readFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { addAbortSignal } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { wordNotices } from '../../core/files/notices'
import type { Imported } from '../../core/files/import/importing'
import type { Destination } from '../../core/files/import/add-drawings'
import { isNotTheFilesFault, type Refusal } from '../../core/files/refusal'
import { importFiles } from '../files/import-files'
import type { Run } from './command'
import { asFailure, Failure, fileFailure } from './failure'
import { stoppableReaders } from './stoppable-readers'

const nameOf = (path: string): string => (path === '-' ? 'Standard input' : path)

/** Reads a file, or standard input for `-`. */
export async function readInput(path: string, { signal }: Run): Promise<File> {
  try {
    const bytes = await (path === '-' ? buffer(addAbortSignal(signal, process.stdin)) : readFile(path))
    return new File([bytes], path === '-' ? nameOf(path) : basename(path))
  } catch (error) {
    signal.throwIfAborted()
    throw fileFailure(`${nameOf(path)} cannot be read`, error)
  }
}

function refuse(name: string, refusal: Refusal): never {
  if (!isNotTheFilesFault(refusal)) throw new Failure('file', `${name}: ${refusal.message}`, refusal)
  throw new Failure(
    'failed',
    `${name} was not read, but may be sound: ${asFailure(refusal.cause).message}`,
    refusal,
  )
}

/** Adds files to a board, and says what was left out of each. If one is refused, none is added. */
export async function addInputs(
  files: readonly File[],
  destination: Destination,
  run: Run,
): Promise<Imported> {
  const imported = await importFiles(
    files,
    { ...destination, readers: stoppableReaders },
    run.step('Reading'),
    refuse,
  )
  for (const [index, words] of imported.notices.map(wordNotices).entries())
    if (words) run.notice(`${files[index]?.name}: ${words}`)
  return imported
}
