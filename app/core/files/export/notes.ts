import Papa from 'papaparse'
import { inReadingOrder } from '../../board/reading-order'
import { kindOf } from '../../board/kinds'
import type { Comment, Shape } from '../../board/shape'
import { t } from '../../language/translate'
import type { Excerpt } from './request'

/** Without this, Excel reads a CSV file in the machine's own encoding. */
const BYTE_ORDER_MARK = '\ufeff'
/** What a spreadsheet takes for a formula. Papa Parse's own test misses a cell of several lines. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/

interface Section {
  /** Null for the notes that are in no frame. */
  readonly name: string | null
  readonly notes: readonly Shape[]
}

const hasFeedback = ({ votes, comments }: Shape): boolean => votes > 0 || comments.length > 0
/** Any shape that was voted for or commented on is listed with the notes. */
const isListed = (shape: Shape): boolean =>
  (shape.type === 'note' && !!shape.text.trim()) || hasFeedback(shape)
const wordsOf = (shape: Shape): string => (shape.text.trim() ? shape.text : kindOf(shape).name())

function commentLine({ author, text, resolved }: Comment): string {
  const said = author ? `${author}: ${text}` : text
  return resolved ? t('{comment} (resolved)', { comment: said }) : said
}

function sectionsOf({ shapes }: Excerpt): Section[] {
  const frames = inReadingOrder(shapes.filter(({ type }) => type === 'frame'))
  const framed = new Map(frames.map(({ id }): [string | null, Shape[]] => [id, []]))
  const loose: Shape[] = []
  for (const shape of shapes) {
    if (isListed(shape)) (framed.get(shape.type === 'frame' ? shape.id : shape.frame) ?? loose).push(shape)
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
  const item = (shape: Shape): string => {
    const { author, votes, comments } = shape
    const lines = wordsOf(shape)
      .split(/[\r\n]+/)
      .map(literal)
      .filter(Boolean)
    const byline = author ? ` (${oneLine(author)})` : ''
    const score = votes ? ` **${t('{votes, plural, one {# vote} other {# votes}}', { votes })}**` : ''
    const thread = comments.map((comment) => `\n  - ${oneLine(commentLine(comment))}`).join('')
    return `- ${lines.join('  \n  ')}${byline}${score}${thread}`
  }
  const blocks = sections.flatMap(({ name, notes }) => {
    const heading = name ?? (sections.length > 1 ? t('Not in a frame') : null)
    return [...(heading ? [`## ${oneLine(heading)}`] : []), notes.map(item).join('\n')]
  })
  return new Blob([[`# ${oneLine(excerpt.title || t('Untitled board'))}`, ...blocks].join('\n\n'), '\n'])
}

export function writeCsv(excerpt: Excerpt): Blob {
  const rows = sectionsOf(excerpt).flatMap(({ name, notes }) =>
    notes.map((shape) => [
      name ?? '',
      wordsOf(shape),
      shape.author,
      shape.fill,
      shape.votes,
      shape.comments.map(commentLine).join('\n'),
    ]),
  )
  const header = [t('Frame'), t('Note'), t('Author'), t('Colour'), t('Votes'), t('Comments')]
  // All is quoted, or a spreadsheet that splits at semicolons could find a formula within a note.
  return new Blob([
    BYTE_ORDER_MARK,
    Papa.unparse([header, ...rows], { quotes: true, escapeFormulae: FORMULA }),
    '\r\n',
  ])
}
