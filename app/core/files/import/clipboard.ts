import { readCopiedHtml } from './copied-html'
import { isListItem, itemsIn, type Rows } from './notes'
import { isOnlyFiles, type Transfer } from './transfer'

/** What someone meant to paste. `pictures` counts those that stood among the words. */
export type Pasted =
  | { readonly kind: 'files'; readonly files: readonly File[] }
  | ({ readonly pictures: number } & (
      | { readonly kind: 'cells'; readonly rows: Rows }
      | { readonly kind: 'list'; readonly items: readonly string[] }
      | { readonly kind: 'text'; readonly text: string }
    ))

/** A cell and what ends it. Spreadsheets quote only the cells that need it, so others may begin with a quotation mark. */
const CELL = /(?:"([^"]*(?:""[^"]*)*)"|[^\t\n]*)(\t|\n|$)/g

function cellsIn(text: string): Rows {
  const rows: string[][] = [[]]
  for (const [whole, quoted = '', end = ''] of text.matchAll(CELL)) {
    const isQuoted = /[\t\n"]/.test(quoted)
    rows.at(-1)?.push(isQuoted ? quoted.replaceAll('""', '"') : whole.slice(0, whole.length - end.length))
    if (end === '') break
    if (end === '\n') rows.push([])
  }
  return rows
}

/** Every row from a spreadsheet has its tabs, where code has lines with none. One column shows by a quoted cell. */
function isTable(rows: Rows): boolean {
  const filled = rows.filter((row) => row.some(Boolean))
  if (filled.every((row) => row.length > 1)) return filled.some((row) => row.slice(0, -1).some(Boolean))
  return (
    filled.length > 1 &&
    filled.every((row) => row.length === 1) &&
    filled.some(([cell]) => cell?.includes('\n'))
  )
}

/** Office puts a picture of the selection beside its words, and the words are what was meant. */
export function readClipboard(transfer: Transfer): Pasted {
  const { rows, items, prose, pictures } = readCopiedHtml(transfer.html)
  const cells = rows.flat().filter(Boolean)
  const words = [prose, ...items, ...cells].join('\n').trim()
  const isPicture = pictures > 0 && transfer.files.length > 0
  if (!words && (isPicture || isOnlyFiles(transfer))) return { kind: 'files', files: transfer.files }
  if (!prose && items.length === 0) {
    if (cells.length > 1) return { kind: 'cells', rows, pictures }
    if (cells[0]) return { kind: 'text', text: cells[0], pictures }
  }
  if (!prose && cells.length === 0 && items.length > 1) return { kind: 'list', items, pictures }

  const text = transfer.text.replace(/\r\n?/g, '\n') || words
  const table = cellsIn(text)
  const tabbed = text.split('\n').filter((line) => line.includes('\t'))
  // A word processor puts a tab after each bullet. A table with numbered rows has more, or a header.
  const isList = tabbed.every((line) => isListItem(line) && line.trim().split('\t').length <= 2)
  if (isTable(table) && !(tabbed.length > 0 && isList) && !(prose && tabbed.length === 0))
    return { kind: 'cells', rows: table, pictures }
  if (tabbed.length > 1 && isList && isTable(table)) return { kind: 'list', items: itemsIn(text), pictures }
  return { kind: 'text', text, pictures }
}
