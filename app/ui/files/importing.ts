import { readers } from '../../browser/files/readers'
import { centerOf, encloses } from '../../core/board/geometry/bounds'
import type { Point } from '../../core/board/geometry/point'
import * as imports from '../../core/files/import/importing'
import { partOf, UNWATCHED, type Job } from '../../core/files/job'
import { wordNotices, type Notices } from '../../core/files/notices'
import { t } from '../../core/language/translate'
import { newShape } from '../../editor/actions/add'
import { confirm } from '../kit/dialogs'
import { showError, toast } from '../kit/toasts'
import { cellsAs, offerOtherCells, type CellsAs } from './cell-choice'
import type { FilePorts } from './ports'

/** More than this is a board to look at, and not something to move into place. */
const MAX_SELECTED = 500

export function importerFor({ editor, pictures }: FilePorts, as = cellsAs(editor)): imports.Importer {
  // The board is about to need its other parts, and this thread is free while a file is read.
  void editor.commands.complete()
  const { board, view } = editor
  return {
    board,
    put: pictures.put,
    readers,
    note: newShape(editor, 'note'),
    cellsAs: as,
    centre: view.center(),
  }
}

/** Gives a way to take the message down, if there is one. */
export function tell(notices: Notices): (() => void)[] {
  const words = wordNotices(notices)
  return words ? [toast(words, { sticky: true })] : []
}

/** Brings what was imported into view, and selects it if it is something to move into place. */
export function show({ editor }: FilePorts, { ids, bounds, isPlaced, notices }: imports.Imported): void {
  const { view, board, selection, commands } = editor
  const dismissals = notices.flatMap(tell)
  if (dismissals.length > 0 && ids.length > 0) {
    // What was said of an import no longer holds once it is undone.
    const stop = board.onChange(() => {
      if (ids.some((id) => board.get(id))) return
      stop()
      for (const dismiss of dismissals) dismiss()
    })
  }
  if (!bounds) return
  if (!encloses(view.freeBounds(), bounds)) {
    if (isPlaced) view.reveal(bounds)
    else view.jumpTo(view.fitting(bounds))
  }
  if (!isPlaced) return
  const added = new Set(ids)
  const outermost = board.getMany(ids).filter(({ locked, frame }) => !locked && !added.has(frame ?? ''))
  if (outermost.length > MAX_SELECTED) return
  if (outermost.length > 0) commands.run('tool.select')
  selection.set(outermost)
}

export async function importFile(ports: FilePorts, file: Blob, job: Job): Promise<void> {
  show(ports, await imports.importFile(file, importerFor(ports), job))
}

async function openFile(ports: FilePorts, file: imports.ReadFile, job: Job): Promise<void> {
  const words = wordNotices(imports.noticesOf(file.drawing))
  // The new board is a new page, where a toast would not be seen.
  if (words && !(await confirm({ title: file.name, message: words, action: t('Open anyway') }))) return
  await ports.openAsNewBoard((board, put) => imports.fillNewBoard(file, { board, put }, job))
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
  const isForLibrary = how.intent !== 'open' && ports.editor.commands.canRun('shapes')
  if (isForLibrary && files.every(({ name }) => /\.excalidrawlib$/i.test(name)))
    return (await import('../shapes/library-actions')).takeLibraries(ports, files, job)
  const [reading, adding] = [partOf(job, 0, imports.READING_SHARE), partOf(job, imports.READING_SHARE, 1)]
  const read = await imports.readEach(files, importerFor(ports), reading, (name, { message }) =>
    showError(t('“{name}” was not imported. {reason}', { name, reason: message })),
  )
  const [first] = read
  if (!first) return
  const isBoardFile = files.length === 1 && first.drawing.source === 'meshboard'
  if (how.intent === 'open' || (how.intent === 'drop' && isBoardFile)) return openFile(ports, first, adding)
  const drawings = read.map(({ drawing }) => drawing)
  const imported = await imports.importDrawings(drawings, importerFor(ports), how.at, adding)
  show(ports, imported)
  if (!drawings.every(({ isCells }) => isCells)) return
  offerOtherCells(ports.editor, imported.ids, async (other: CellsAs) => {
    const importer = importerFor(ports, other)
    const again = await imports.readEach(
      files.filter(({ name }) => read.some((one) => one.name === name)),
      importer,
      UNWATCHED,
      (_, refusal) => {
        throw refusal
      },
    )
    const at = imported.bounds && centerOf(imported.bounds)
    show(
      ports,
      await imports.importDrawings(
        again.map(({ drawing }) => drawing),
        importer,
        at,
        UNWATCHED,
      ),
    )
  })
}

export async function splitIntoNotes(ports: FilePorts, id: string): Promise<void> {
  const notes = await imports.splitIntoNotes(id, importerFor(ports))
  if (notes) show(ports, notes)
}
