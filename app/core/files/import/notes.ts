import Papa from 'papaparse'
import { newId } from '../../board/edit'
import { NOTE_SIZE } from '../../board/kinds/note'
import { LIMITS, type ShapeInput } from '../../board/shape'
import { looseDrawing, type Drawing } from '../drawing'
import { FILE_LIMITS } from '../limits'
import { Refusal } from '../refusal'
import { inRows } from '../rows'

const GAP = 20
const LIST_MARKER = /^\s*([-*•]|\d{1,3}[.)])\s+/

interface Cell {
  readonly x: number
  readonly y: number
  readonly text: string
}

function notesAt(cells: readonly Cell[], note: ShapeInput): Drawing {
  if (cells.length > FILE_LIMITS.pastedNotes) throw new Refusal('notes')
  if (cells.some(({ text }) => text.length > LIMITS.textLength)) throw new Refusal('text')
  return looseDrawing(
    cells.map((cell) => ({ ...note, ...cell, id: newId(), width: NOTE_SIZE, height: NOTE_SIZE })),
  )
}

/** A note like `note` for each filled cell copied from a spreadsheet, in the same rows and columns. */
export function notesFromCells(copied: string, note: ShapeInput): Drawing {
  const rows = Papa.parse<string[]>(copied.replace(/\r\n?/g, '\n'), { delimiter: '\t' })
  // Spreadsheets quote only the cells that need it, so a cell may merely begin with a quotation mark.
  const table = rows.errors.length > 0 ? copied.split(/\r\n?|\n/).map((line) => line.split('\t')) : rows.data
  const pitch = NOTE_SIZE + GAP
  const cells = table.flatMap((row, down) =>
    row.map((text, across) => ({ text: text.trim(), x: across * pitch, y: down * pitch })),
  )
  return notesAt(
    cells.filter(({ text }) => text),
    note,
  )
}

/** A note like `note` for each line, without the bullet or number that a list gave it. */
export function notesFromLines(text: string, note: ShapeInput): Drawing {
  const lines = text.split('\n').map((line) => line.replace(LIST_MARKER, '').trim())
  const sheets = lines.filter(Boolean).map((text) => ({ text, width: NOTE_SIZE, height: NOTE_SIZE }))
  return notesAt(
    inRows(sheets, GAP).map(({ item, at }) => ({ ...at, text: item.text })),
    note,
  )
}
