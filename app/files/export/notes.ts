import Papa from 'papaparse'
import type { Shape } from '../../board/shape'
import { t } from '../../language/translate'
import type { Excerpt } from './request'
import { inReadingOrder } from './sheets'

/** Without this, Excel reads a CSV file in the machine's own encoding. */
const BYTE_ORDER_MARK = '\ufeff'
/** What a spreadsheet takes for a formula. Papa Parse's own test misses a cell of several lines. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/

interface Section {
  /** Null for the notes that are in no frame. */
  readonly name: string | null
  readonly notes: readonly Shape[]
}

function sectionsOf({ shapes }: Excerpt): Section[] {
  const frames = inReadingOrder(shapes.filter(({ type }) => type === 'frame'))
  const framed = new Map(frames.map(({ id }): [string | null, Shape[]] => [id, []]))
  const loose: Shape[] = []
  for (const shape of shapes) {
    if (shape.type === 'note' && shape.text.trim()) (framed.get(shape.frame) ?? loose).push(shape)
  }
  const named = frames.map(({ id, text }, index) => ({
    name: text || t('Frame {number}', { number: index + 1 }),
    notes: framed.get(id) ?? [],
  }))
  return [...named, { name: null, notes: loose }]
    .filter(({ notes }) => notes.length > 0)
    .map(({ name, notes }) => ({ name, notes: inReadingOrder(notes) }))
}

/** Keeps a line from being read as markup or HTML. */
function literal(line: string): string {
  return line
    .trim()
    .replace(/[\\`*_[\]<>&|~#$]/g, '\\$&')
    .replace(/^[-+=]/, '\\$&')
    .replace(/^(\d+)([.)])/, '$1\\$2')
}

const oneLine = (text: string): string => literal(text.replace(/\s+/g, ' '))

export function writeMarkdown(excerpt: Excerpt): Blob {
  const sections = sectionsOf(excerpt)
  const item = ({ text, author }: Shape): string => {
    const lines = text
      .split(/[\r\n]+/)
      .map(literal)
      .filter(Boolean)
    return `- ${lines.join('  \n  ')}${author ? ` (${oneLine(author)})` : ''}`
  }
  const blocks = sections.flatMap(({ name, notes }) => {
    const heading = name ?? (sections.length > 1 ? t('Not in a frame') : null)
    return [...(heading ? [`## ${oneLine(heading)}`] : []), notes.map(item).join('\n')]
  })
  return new Blob([[`# ${oneLine(excerpt.title || t('Untitled board'))}`, ...blocks].join('\n\n'), '\n'])
}

export function writeCsv(excerpt: Excerpt): Blob {
  const rows = sectionsOf(excerpt).flatMap(({ name, notes }) =>
    notes.map(({ text, author, fill }) => [name ?? '', text, author, fill]),
  )
  const header = [t('Frame'), t('Note'), t('Author'), t('Colour')]
  // All is quoted, or a spreadsheet that splits at semicolons could find a formula within a note.
  return new Blob([
    BYTE_ORDER_MARK,
    Papa.unparse([header, ...rows], { quotes: true, escapeFormulae: FORMULA }),
    '\r\n',
  ])
}
