import Papa from 'papaparse'
import { FILE_LIMITS } from '../limits'
import type { Notices } from '../notices'
import { Refusal } from '../refusal'
import { decodeText } from './decode-text'
import type { Rows } from './notes'

/** Of two that fit equally well, the first is the less likely to be part of a sentence. */
const SEPARATORS = ['\t', ';', ',']
/** Excel's way to name the separator. */
const SEPARATOR_LINE = /^"?sep=([^\n"])"?[\t;,]*\n/i
/** Splits nothing, for a file of one column. */
const NO_SEPARATOR = '\0'
const MAX_TITLE_ROWS = 5
const SAMPLE_ROWS = 200
// eslint-disable-next-line no-control-regex -- No text holds these.
const BINARY = /[\0-\x08]/

export interface Spreadsheet {
  /** The lines above the table. */
  readonly title: string
  /** None is empty. */
  readonly rows: Rows
  readonly notices: Notices
}

const isFilled = (cell: string): boolean => cell.trim() !== ''

function split(text: string, delimiter: string, preview = 0): { rows: Rows; isSound: boolean } {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n', preview })
  return { rows: data.filter((row) => row.some(isFilled)), isSound: errors.length === 0 }
}

/** From 0 to 1: how well a separator makes a table of the text. Papa Parse's own guess is misled by a title. */
function fitOf(text: string, separator: string): number {
  const { rows, isSound } = split(text, separator, SAMPLE_ROWS)
  const parted = rows.filter((row) => row.length > 1)
  const isProse =
    separator !== '\t' && parted.every((row) => row.slice(1).every((cell) => cell.startsWith(' ')))
  if (parted.length === 0 || (isProse && parted.length < rows.length)) return 0
  const titleRows = Math.min(
    MAX_TITLE_ROWS,
    rows.findIndex((row) => row.length > 1),
  )
  if (parted.length * 2 <= rows.length - (parted.length > 1 ? titleRows : 0)) return 0
  const widths = parted.map((row) => row.length)
  const regular = Math.max(...widths.map((width) => widths.filter((other) => other === width).length))
  return (regular / rows.length) * (isSound ? 1 : 0.5)
}

function separatorOf(text: string): string | undefined {
  const fits = SEPARATORS.map((separator) => fitOf(text, separator))
  const best = Math.max(...fits)
  return best > 0 ? SEPARATORS[fits.indexOf(best)] : undefined
}

/** Reads CSV or TSV as spreadsheets save it. Unless the file `isNamedSo`, it has to look like a table. */
export async function readCsv(file: Blob, isNamedSo: boolean): Promise<Spreadsheet> {
  if (file.size > FILE_LIMITS.csvBytes) throw new Refusal(isNamedSo ? 'csvBytes' : 'kind')
  const decoded = decodeText(new Uint8Array(await file.arrayBuffer()))
  if (BINARY.test(decoded.text)) throw new Refusal(isNamedSo ? 'encoding' : 'kind')
  const whole = decoded.text.replace(/\r+\n?/g, '\n')
  const text = whole.replace(SEPARATOR_LINE, '')
  const separator = SEPARATOR_LINE.exec(whole)?.[1] ?? separatorOf(text)
  const { rows, isSound } = split(text, separator ?? NO_SEPARATOR)
  if (!isNamedSo && (!separator || !isSound || rows.length < 2)) throw new Refusal('kind')
  if (!isSound) throw new Refusal('quotes')
  const start = rows.findIndex((row) => row.slice(1).some(isFilled))
  const titleRows = start > 0 && start <= MAX_TITLE_ROWS && rows[start]?.every(isFilled) ? start : 0
  return {
    title: rows
      .slice(0, titleRows)
      .map(([cell = '']) => cell.trim())
      .join('\n'),
    rows: rows.slice(titleRows),
    notices: decoded.isGuess ? { guessedEncoding: 1 } : {},
  }
}
