import type { Board } from '../../board/board'
import type { Bounds } from '../../board/geometry/bounds'
import type { Point } from '../../board/geometry/point'
import { middleOf } from '../../board/placement'
import type { ShapeInput } from '../../board/shape'
import type { Drawing } from '../drawing'
import { partOf, type Job } from '../job'
import type { Notices } from '../notices'
import { Refusal } from '../refusal'
import { addDrawings, type Destination } from './add-drawings'
import type { Pasted } from './clipboard'
import { itemsIn, notesFromCells, notesFromItems } from './notes'
import { place } from './placing'
import { readFile } from './read-file'
import type { Readers } from './readers'
import { tableFromCells } from './table'

/** The share of an import's progress that reading takes. */
export const READING_SHARE = 0.6

/** A board to import into, and the means to do it. */
export interface Importer extends Destination {
  readonly readers: Readers
  /** How the notes that are made of cells and lines look. */
  readonly note?: ShapeInput
  /** Without it, cells become notes. */
  readonly cellsAs?: 'table' | 'notes'
  /** Where pictures go that were not put anywhere, such as the middle of the view. */
  readonly centre?: Point
}

/** What an import added. */
export interface Imported {
  readonly ids: readonly string[]
  /** Null if there was nothing to add. */
  readonly bounds: Bounds | null
  /** It was put at a point, instead of keeping its own coordinates. */
  readonly isPlaced: boolean
  /** For each drawing. */
  readonly notices: readonly Notices[]
}

export interface ReadFile {
  readonly name: string
  readonly drawing: Drawing
}

const lastAdditions = new WeakMap<Board, Promise<unknown>>()

/** Imports take turns, so that each is one undo step and finds the place that the last one left free. */
export function inTurn<Result>(board: Board, work: () => Promise<Result>): Promise<Result> {
  const addition = Promise.resolve(lastAdditions.get(board)).then(work)
  lastAdditions.set(
    board,
    addition.catch(() => undefined),
  )
  return addition
}

export const noticesOf = ({ notices, shapes }: Drawing): Notices =>
  shapes.length > 0 ? notices : { ...notices, nothing: 1 }

/** Adds drawings side by side, as one undo step. An empty board with no name takes the first one's. */
export function importDrawings(
  drawings: readonly Drawing[],
  importer: Importer,
  at: Point | null,
  job: Job,
): Promise<Imported> {
  const { board } = importer
  return inTurn(board, async () => {
    board.requireEditable()
    const isPictures = drawings.every(({ source, shapes }) => source === 'loose' && shapes.length === 1)
    const centre = at ?? (isPictures ? importer.centre : null) ?? null
    const placed = await place(drawings, board, centre)
    const title = board.size === 0 && !board.title.get() ? drawings[0]?.title : undefined
    if (placed) await addDrawings(placed.drawings, importer, job)
    if (title) board.edit((edit) => edit.setTitle(title))
    return {
      ids: drawings.flatMap(({ shapes }) => shapes.map(({ id }) => id)),
      bounds: placed?.bounds ?? null,
      isPlaced: centre !== null,
      notices: drawings.map(noticesOf),
    }
  })
}

/** Adds a file's content to the board, or rejects and leaves the board as it was. */
export async function importFile(file: Blob, importer: Importer, job: Job): Promise<Imported> {
  importer.board.requireEditable()
  const drawing = await readFile(file, importer.readers, partOf(job, 0, READING_SHARE), importer.note)
  return importDrawings([drawing], importer, null, partOf(job, READING_SHARE, 1))
}

/** A file that is refused is reported, and does not hold back the others. */
export async function readEach(
  files: readonly File[],
  { readers, note, cellsAs }: Pick<Importer, 'readers' | 'note' | 'cellsAs'>,
  job: Job,
  onRefused: (name: string, refusal: Refusal) => void,
): Promise<ReadFile[]> {
  const read: ReadFile[] = []
  for (const [index, file] of files.entries()) {
    const part = partOf(job, index / files.length, (index + 1) / files.length)
    try {
      read.push({
        drawing: await readFile(file, readers, part, cellsAs === 'table' ? cellsAs : note),
        name: file.name,
      })
    } catch (error) {
      job.signal.throwIfAborted()
      if (!(error instanceof Refusal)) throw error
      onRefused(file.name, error)
    }
    job.signal.throwIfAborted()
    part.report(1)
  }
  return read
}

/** Fills a new board with a file, and names it for that. */
export async function fillNewBoard(
  { drawing, name }: ReadFile,
  destination: Destination,
  job: Job,
): Promise<void> {
  await addDrawings([drawing], destination, job)
  destination.board.edit((edit) => edit.setTitle(drawing.title || name.replace(/(\.[a-z]{2,13})+$/i, '')))
}

/** The notes or the table for pasted words, or null for words that are to stay one text. */
export function notesFromPasted(
  pasted: Exclude<Pasted, { kind: 'files' }>,
  { board, note, cellsAs }: Importer,
): Drawing | null {
  if (pasted.kind === 'cells')
    return cellsAs === 'table' ? tableFromCells(pasted.rows) : notesFromCells(pasted.rows, note)
  if (pasted.kind === 'list') return notesFromItems(pasted.items, note)
  // During private writing, a text on the board would give away what was drafted elsewhere.
  return board.privateNotes.taking !== null && pasted.text.trim()
    ? notesFromItems(itemsIn(pasted.text), note)
    : null
}

/** Replaces a text shape with a sticky note for each of its lines. Private notes leave the text standing. */
export async function splitIntoNotes(id: string, { board, note }: Importer): Promise<Imported | null> {
  const shape = board.get(id)
  const placed = shape && (await place([notesFromItems(itemsIn(shape.text), note)], board, middleOf(shape)))
  if (!placed) return null
  const ids = board.edit((edit) => {
    if (board.privateNotes.taking === null) edit.remove([id])
    return edit.add(placed.drawings.flatMap(({ shapes }) => shapes))
  })
  return { ids, bounds: placed.bounds, isPlaced: true, notices: [] }
}
