import { readers } from '../../browser/files/readers'
import { unionOf } from '../../core/board/geometry/bounds'
import type { Point } from '../../core/board/geometry/point'
import { isMermaid, mermaidFile } from '../../core/files/diagrams/mermaid/source'
import { looseDrawing, type Drawing } from '../../core/files/drawing'
import { addDrawings } from '../../core/files/import/add-drawings'
import { readClipboard } from '../../core/files/import/clipboard'
import * as imports from '../../core/files/import/importing'
import { mindMapFrom, readOutline } from '../../core/files/import/outline'
import { readFile } from '../../core/files/import/read-file'
import type { Transfer } from '../../core/files/import/transfer'
import { nextTask } from '../../core/board/next-task'
import { UNWATCHED, type Job } from '../../core/files/job'
import { Refusal } from '../../core/files/refusal'
import { t } from '../../core/language/translate'
import { copiesFor } from '../../editor/actions/add'
import { offsetBeside } from '../../core/board/beside'
import { offsetTo, pasteText } from '../../editor/actions/clipboard'
import { readShapes } from '../../editor/actions/copied-shapes'
import { showError } from '../kit/toasts'
import { offerInstead, offerOtherCells } from './cell-choice'
import type { FilePorts } from './ports'
import { importerFor, show, takeFiles, tell } from './importing'

export { pasteIntoTable } from './table-pasting'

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
  if (pasted.pictures > 0) tell({ picturesAmongWords: pasted.pictures })
  const { editor } = ports
  async function add(drawing: Drawing | null, within = job): Promise<readonly string[]> {
    const imported = await imports.importDrawings(drawing ? [drawing] : [], importerFor(ports), at, within)
    show(ports, imported)
    return imported.ids
  }
  async function addInPlaceOfText(drawing: Drawing, message: string): Promise<string> {
    const ids = await add(drawing)
    editor.view.reveal(unionOf(editor.board.getMany(ids)) ?? editor.view.freeBounds())
    offerInstead(editor, ids, [message, t('Make a text')], async () => pasteText(editor, transfer.text, at))
    return ''
  }
  if (editor.board.privateNotes.taking === null && isMermaid(transfer.text)) {
    try {
      const diagram = await readFile(mermaidFile(transfer.text), readers, job)
      return diagram.shapes.length > 0
        ? await addInPlaceOfText(diagram, t('Added as a diagram.'))
        : transfer.text
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      showError(error)
      return transfer.text
    }
  }
  const outline =
    pasted.kind !== 'cells' && editor.board.privateNotes.taking === null && readOutline(transfer)
  if (outline) return addInPlaceOfText(mindMapFrom(outline), t('Added as a mind map.'))
  const drawing = imports.notesFromPasted(pasted, importerFor(ports))
  if (!drawing) return pasted.kind === 'text' ? pasted.text : ''
  const ids = await add(drawing)
  if (pasted.kind === 'cells')
    offerOtherCells(editor, ids, async (other) =>
      add(imports.notesFromPasted(pasted, importerFor(ports, other)), UNWATCHED),
    )
  return ''
}

export function pasteManyShapes(ports: FilePorts, copied: string, at: Point, job: Job): Promise<void> {
  const { board, selection } = ports.editor
  return imports.inTurn(board, async () => {
    await nextTask()
    const shapes = readShapes(copied)
    await nextTask()
    const { copies, outermost } = copiesFor(board, shapes, offsetBeside(board, shapes, offsetTo(at, shapes)))
    await addDrawings([looseDrawing(copies)], importerFor(ports), job)
    selection.setIds(outermost)
  })
}
