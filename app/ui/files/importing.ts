import { readers } from '../../browser/files/readers'
import { encloses, type Bounds } from '../../core/board/geometry/bounds'
import type { Point } from '../../core/board/geometry/point'
import { middleOf } from '../../core/board/placement'
import { copiesFor, newShape } from '../../editor/actions/add'
import { offsetTo, readShapes } from '../../editor/actions/clipboard'
import type { Editor } from '../../editor/editor'
import { looseDrawing, type Drawing } from '../../core/files/drawing'
import { addDrawings } from '../../core/files/import/add-drawings'
import { readClipboard } from '../../core/files/import/clipboard'
import { itemsIn, notesFromCells, notesFromItems } from '../../core/files/import/notes'
import { place } from '../../core/files/import/placing'
import { readFile } from '../../core/files/import/read-file'
import type { Transfer } from '../../core/files/import/transfer'
import { nextTask, partOf, type Job } from '../../core/files/job'
import { wordNotices } from '../../core/files/notices'
import { Refusal } from '../../core/files/refusal'
import { t } from '../../core/language/translate'
import { whenAssetsLoaded } from '../../core/board/drawing/pending-assets'
import { confirm } from '../kit/dialogs'
import { showError, toast } from '../kit/toasts'
import type { FilePorts } from './ports'

/** More than this is a board to look at, and not something to move into place. */
const MAX_SELECTED = 500
const READING_SHARE = 0.6

/** Imports take turns, so that each is one undo step and finds the place that the last one left free. */
let lastAddition: Promise<unknown> = Promise.resolve()

function inTurn(work: () => Promise<void>): Promise<void> {
  const addition = lastAddition.then(work)
  lastAddition = addition.catch(() => undefined)
  return addition
}

function noticesOf({ notices, shapes }: Drawing): string {
  return wordNotices(shapes.length > 0 ? notices : { ...notices, nothing: 1 })
}

function show(
  { view, board, selection, commands }: Editor,
  drawings: readonly Drawing[],
  bounds: Bounds,
  selects: boolean,
): void {
  if (!encloses(view.bounds(), bounds)) {
    if (selects) view.reveal(bounds)
    else view.jumpTo(view.fitting(bounds))
  }
  const ids = drawings.flatMap(({ shapes }) => shapes.map(({ id }) => id))
  if (!selects || ids.length > MAX_SELECTED) return
  const added = new Set(ids)
  const outermost = board.getMany(ids).filter(({ locked, frame }) => !locked && !added.has(frame ?? ''))
  if (outermost.length > 0) commands.run('tool.select')
  selection.set(outermost)
}

function add(
  { editor, pictures }: FilePorts,
  drawings: readonly Drawing[],
  at: Point | null,
  job: Job,
): Promise<void> {
  const { board, view } = editor
  return inTurn(async () => {
    board.requireEditable()
    const isPictures = drawings.every(({ source, shapes }) => source === 'loose' && shapes.length === 1)
    const centre = at ?? (isPictures ? view.center() : null)
    const placed = await place(drawings, board, centre)
    const title = board.size === 0 && !board.title.get() ? drawings[0]?.title : undefined
    if (placed) {
      await addDrawings(placed.drawings, { board, put: pictures.put, whenAssetsLoaded }, job)
      show(editor, placed.drawings, placed.bounds, centre !== null)
    }
    if (title) board.edit((edit) => edit.setTitle(title))
    for (const words of drawings.map(noticesOf)) if (words) toast(words, { sticky: true })
  })
}

/** Adds a file's content to the board, or rejects and leaves the board as it was. */
export async function importFile(ports: FilePorts, file: Blob, at: Point | null, job: Job): Promise<void> {
  ports.editor.board.requireEditable()
  const drawing = await readFile(file, readers, partOf(job, 0, READING_SHARE))
  await add(ports, [drawing], at, partOf(job, READING_SHARE, 1))
}

/** A file that is refused is named, and does not hold back the others. */
async function readEach(files: readonly File[], job: Job): Promise<{ drawing: Drawing; name: string }[]> {
  const read = []
  for (const [index, file] of files.entries()) {
    const part = partOf(job, index / files.length, (index + 1) / files.length)
    try {
      read.push({ drawing: await readFile(file, readers, part), name: file.name })
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      showError(t('“{name}” was not imported. {reason}', { name: file.name, reason: error.message }))
    }
    job.signal.throwIfAborted()
    part.report(1)
  }
  return read
}

async function openDrawing(ports: FilePorts, drawing: Drawing, name: string, job: Job): Promise<void> {
  const words = noticesOf(drawing)
  // The new board is a new page, where a toast would not be seen.
  if (words && !(await confirm({ title: name, message: words, action: t('Open anyway') }))) return
  await ports.openAsNewBoard(async (board, put) => {
    await addDrawings([drawing], { board, put, whenAssetsLoaded }, job)
    board.edit((edit) => edit.setTitle(drawing.title || name.replace(/(\.[a-z]{2,13})+$/i, '')))
  })
}

export interface Arrival {
  /** `open` makes a new board of any file, and `drop` only of a lone board file. */
  readonly intent: 'open' | 'drop' | 'add'
  readonly at: Point | null
}

export async function takeFiles(
  ports: FilePorts,
  files: readonly File[],
  how: Arrival,
  job: Job,
): Promise<void> {
  const read = await readEach(files, partOf(job, 0, READING_SHARE))
  const [first] = read
  if (!first) return
  const adding = partOf(job, READING_SHARE, 1)
  const isBoardFile = files.length === 1 && first.drawing.source === 'meshboard'
  if (how.intent === 'open' || (how.intent === 'drop' && isBoardFile)) {
    return openDrawing(ports, first.drawing, first.name, adding)
  }
  await add(
    ports,
    read.map(({ drawing }) => drawing),
    how.at,
    adding,
  )
}

/** Adds the files, cells or list that were pasted or dropped. Gives back words that are to be one text. */
export async function takeTransfer(
  ports: FilePorts,
  transfer: Transfer,
  at: Point,
  job: Job,
): Promise<string> {
  const pasted = readClipboard(transfer)
  if (pasted.kind === 'files') {
    await takeFiles(ports, pasted.files, { intent: 'drop', at }, job)
    return ''
  }
  if (pasted.pictures > 0) toast(wordNotices({ picturesAmongWords: pasted.pictures }), { sticky: true })
  // During private writing, a text on the board would give away what was drafted elsewhere.
  if (pasted.kind === 'text' && (ports.editor.board.privateNotes.taking === null || !pasted.text.trim()))
    return pasted.text
  const note = newShape(ports.editor, 'note')
  const notes =
    pasted.kind === 'cells'
      ? notesFromCells(pasted.rows, note)
      : notesFromItems(pasted.kind === 'list' ? pasted.items : itemsIn(pasted.text), note)
  await add(ports, [notes], at, job)
  return ''
}

export function pasteManyShapes(
  { editor, pictures }: FilePorts,
  copied: string,
  at: Point,
  job: Job,
): Promise<void> {
  const { board, selection } = editor
  return inTurn(async () => {
    await nextTask()
    const shapes = readShapes(copied)
    await nextTask()
    const { copies, outermost } = copiesFor(board, shapes, offsetTo(at, shapes))
    await addDrawings([looseDrawing(copies)], { board, put: pictures.put, whenAssetsLoaded }, job)
    selection.setIds(outermost)
  })
}

/** Replaces a text shape with a sticky note for each of its lines. Private notes leave the text standing. */
export async function splitIntoNotes({ editor }: FilePorts, id: string): Promise<void> {
  const { board, selection, view } = editor
  const shape = board.get(id)
  const placed =
    shape &&
    (await place([notesFromItems(itemsIn(shape.text), newShape(editor, 'note'))], board, middleOf(shape)))
  if (!placed) return
  const ids = board.edit((edit) => {
    if (board.privateNotes.taking === null) edit.remove([id])
    return edit.add(placed.drawings.flatMap(({ shapes }) => shapes))
  })
  selection.setIds(ids)
  view.reveal(placed.bounds)
}
