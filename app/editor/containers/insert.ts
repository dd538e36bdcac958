import { kindOf } from '../../core/board/kinds'
import { newId } from '../../core/board/new-id'
import type { NamedInput, Shape } from '../../core/board/shape'
import { fillTable } from '../../core/board/table-cells'
import { freePlace } from '../actions/free-place'
import type { Parts } from '../parts'
import { laidIn } from './cards'

const GAP = 24

function newOf(type: string): NamedInput {
  const { firstStyle, firstSize } = kindOf({ type })
  return { id: newId(), type, ...firstStyle, ...firstSize }
}

function typeIn({ view, text, tool }: Parts, shown: Shape | undefined, typed = shown): void {
  tool.set('select')
  if (shown) view.reveal(shown)
  if (typed) text.start(typed)
}

export function insertTable(parts: Parts): void {
  const { board } = parts
  const table = { ...newOf('table'), ...freePlace(parts, 480, 120), header: true }
  const row = [{}, {}, {}]
  board.edit((edit) => {
    edit.add([table])
    fillTable(edit, table.id, [], [row, row, row])
  })
  const added = board.get(table.id)
  typeIn(parts, added, added && laidIn(board, added)[0])
}

/** Adds a column in the middle of the view, or at the end of the row that another is in. */
export function insertColumn(parts: Parts, beside?: Shape): void {
  const column = newOf('column')
  const place = beside
    ? { ...beside.chosen, x: beside.x + beside.width + GAP, y: beside.y, fontSize: beside.fontSize }
    : freePlace(parts, column.width ?? 0, column.height ?? 0)
  parts.board.edit((edit) => edit.add([{ ...column, ...place }]))
  typeIn(parts, parts.board.get(column.id))
}

export function insertMindMap(parts: Parts): void {
  const { x, y, width, height } = freePlace(parts, 600, 300)
  const root = { ...newOf('topic'), x: x + width / 2 - 60, y: y + height / 2 - 26 }
  parts.board.edit((edit) => edit.add([root]))
  typeIn(parts, parts.board.get(root.id))
}
