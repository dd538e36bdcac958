import { newId } from '../../board/new-id'
import { NOTE_SIZE } from '../../board/kinds/note'
import { LIMITS, type ShapeInput } from '../../board/shape'
import { looseDrawing, type Drawing } from '../drawing'
import { FILE_LIMITS } from '../limits'
import { Refusal } from '../refusal'
import { inRows } from '../rows'

const GAP = 20
const PLAIN_NOTE: ShapeInput = { type: 'note', fill: 'yellow' }
const TITLE = { type: 'text', fontSize: 32, lineHeight: 1.25, align: 'start' } as const
/** A number may be a date, and a dash before one a sign, so those go only when a word processor's tab follows. */
const LIST_MARKER =
  /^\s*([•◦▪▫■●○‣⁃·\ue000-\uf8ff](\s+|$)|[-–*] +(?![\s.,\p{Sc}]*\d)|([-–*o§]|\(?(\d{1,3}|[a-z]|[ivx]+)[.)])\t)/u

export type Rows = readonly (readonly string[])[]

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

/** A note like `note` for each filled cell, in the same rows and columns, under the title if there is one. */
export function notesFromCells(rows: Rows, note = PLAIN_NOTE, title = ''): Drawing {
  const pitch = NOTE_SIZE + GAP
  const cells = rows.flatMap((row, down) =>
    row.flatMap((text, across) =>
      text.trim() ? { text: text.trim(), x: across * pitch, y: down * pitch } : [],
    ),
  )
  return withTitle(notesAt(cells, note), title)
}

export function withTitle(drawing: Drawing, title: string): Drawing {
  if (!title) return drawing
  if (title.length > LIMITS.textLength) throw new Refusal('text')
  const height = title.split('\n').length * TITLE.fontSize * TITLE.lineHeight
  return looseDrawing([{ ...TITLE, id: newId(), text: title, y: -height - GAP, height }, ...drawing.shapes])
}

/** A note like `note` for each item, in a block. */
export function notesFromItems(items: readonly string[], note = PLAIN_NOTE): Drawing {
  const sheets = items.map((text) => ({ text, width: NOTE_SIZE, height: NOTE_SIZE }))
  return notesAt(
    inRows(sheets, GAP).map(({ item, at }) => ({ ...at, text: item.text })),
    note,
  )
}

export const isListItem = (line: string): boolean => LIST_MARKER.test(line)

/** The lines of a text, each without the bullet that a list gave it. */
export function itemsIn(text: string): string[] {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.replace(LIST_MARKER, '').trim())
    .filter(Boolean)
}
