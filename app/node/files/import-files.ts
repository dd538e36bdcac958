import type { Destination } from '../../core/files/import/add-drawings'
import { importDrawings, readEach, READING_SHARE, type Imported } from '../../core/files/import/importing'
import type { Readers } from '../../core/files/import/readers'
import { partOf, type Job } from '../../core/files/job'
import type { Refusal } from '../../core/files/refusal'
import { readers as nodeReaders } from './readers'

function refuse(_name: string, refusal: Refusal): never {
  throw refusal
}

/** Adds files to a board side by side, as one undo step. If one is refused, none is added. */
export async function importFiles(
  files: readonly File[],
  { board, put, readers = nodeReaders }: Destination & { readonly readers?: Readers },
  job: Job,
  onRefused: typeof refuse = refuse,
): Promise<Imported> {
  board.requireEditable()
  const importer = { board, put, readers, cellsAs: 'table' } as const
  const read = await readEach(files, importer, partOf(job, 0, READING_SHARE), onRefused)
  const drawings = read.map(({ drawing }) => drawing)
  return importDrawings(drawings, importer, null, partOf(job, READING_SHARE, 1))
}
