import { gridOf } from '../../core/board/kinds/table'
import type { ShapePatch } from '../../core/board/shape'
import { readClipboard } from '../../core/files/import/clipboard'
import { checkCells, trimmed } from '../../core/files/import/table'
import type { Transfer } from '../../core/files/import/transfer'
import { holdsShapes, readShapes } from '../../editor/actions/copied-shapes'
import { openTable, pasteBlock } from '../../editor/containers/table'
import type { Editor } from '../../editor/editor'

function blockIn(transfer: Transfer): ShapePatch[][] {
  if (holdsShapes(transfer.text)) {
    const shapes = readShapes(transfer.text)
    if (shapes.filter(({ slot }) => !slot).length > 1) return []
    return gridOf(shapes).map((row) =>
      row.map((cell) => ({ text: cell?.text ?? '', runs: cell?.runs ?? null, fill: cell?.fill })),
    )
  }
  const pasted = readClipboard(transfer)
  if (pasted.kind === 'files') return []
  const lines = pasted.kind === 'list' ? pasted.items : pasted.kind === 'text' ? pasted.text.split('\n') : []
  const rows = trimmed(pasted.kind === 'cells' ? pasted.rows : lines.map((line) => [line]))
  const across = checkCells(rows)
  return rows.map((row) =>
    Array.from({ length: across }, (_, at) => ({ text: row[at]?.trim() ?? '', runs: null })),
  )
}

/** Pastes words or cells over the selected cells, as a spreadsheet would. False if it is something else. */
export function pasteIntoTable(editor: Editor, transfer: Transfer): boolean {
  const open = openTable(editor)
  const block = open && editor.board.mayChange(open.table) ? blockIn(transfer) : []
  if (open && block.length > 0) pasteBlock(editor, open, block)
  return block.length > 0
}
