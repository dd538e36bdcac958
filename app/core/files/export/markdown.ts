import { clamp } from '../../board/geometry/point'
import type { Shape } from '../../board/shape'
import { escapeLine, markdownOf, MAX_HEADING_LEVEL } from '../../board/text/markdown-writer'
import { t } from '../../language/translate'
import { commentLine, labelsOf, sectionsOf, standInFor, type Entry } from './notes'
import type { Excerpt } from './request'

const literal = (line: string): string => escapeLine(line.trim())

const oneLine = (text: string): string => literal(text.replace(/\s+/g, ' '))

const linkOf = ({ link }: Shape): string => (link ? ` <${link.replace(/[\s<>|]/g, encodeURIComponent)}>` : '')

function linesOf(shape: Shape): string[] {
  const standIn = standInFor(shape)
  if (shape.runs && !standIn) return markdownOf(shape).split('\n')
  return (standIn ?? shape.text)
    .split(/[\r\n]+/)
    .map(literal)
    .filter(Boolean)
}

function item(shape: Shape): string {
  const { author, votes, comments, runs } = shape
  const byline = author ? ` (${oneLine(author)})` : ''
  const score = votes ? ` **${t('{votes, plural, one {# vote} other {# votes}}', { votes })}**` : ''
  const after = linkOf(shape) + (labelsOf(shape) && ` ${oneLine(labelsOf(shape))}`) + byline + score
  const thread = comments.map((comment) => `\n  - ${oneLine(commentLine(comment))}`).join('')
  // Nothing may follow on the last line of a list or a block of code.
  if (runs?.some(({ block }) => block))
    return `- ${linesOf(shape).join('\n  ')}${after && `\n\n ${after}`}${thread}`
  return `- ${linesOf(shape).join('  \n  ')}${after}${thread}`
}

/** The first row serves as the header, which Markdown insists on. */
function table(rows: readonly (readonly (Shape | undefined)[])[]): string {
  const cell = (shape?: Shape): string =>
    shape?.text.trim()
      ? linesOf(shape)
          .join('<br>')
          .replace(/\\.|\|/g, (found) => (found === '|' ? '\\|' : found)) + linkOf(shape)
      : ''
  const [header = [], ...body] = rows.map((row) => row.map(cell))
  return [header, header.map(() => '---'), ...body].map((row) => `| ${row.join(' | ')} |`).join('\n')
}

/** What stands under a heading of a level. Only the items of a list follow each other with no blank line. */
function bodyOf(entries: readonly Entry[], level: number): string {
  function written(entry: Entry): string {
    if (entry.kind === 'table') return table(entry.rows)
    const { shape } = entry
    if (entry.kind === 'words') return item(shape).replace(/^(?=.)/gm, '  '.repeat(entry.depth ?? 0))
    return [markdownOf(shape, level), linkOf(shape).trim()].filter(Boolean).join('\n\n')
  }
  const gapBefore = (at: number): string =>
    entries[at]?.kind === 'words' && entries[at - 1]?.kind === 'words' ? '\n' : '\n\n'
  return entries
    .map((entry, at) => gapBefore(at) + written(entry))
    .join('')
    .trim()
}

export function writeMarkdown(excerpt: Excerpt): Blob {
  const sections = sectionsOf(excerpt)
  const blocks = sections.flatMap(({ path, entries }) => {
    const heading = path.at(-1) ?? (sections.length > 1 ? t('Not in a frame') : '')
    const level = clamp(path.length + 1, 2, MAX_HEADING_LEVEL)
    return [
      heading && `${'#'.repeat(level)} ${oneLine(heading)}`,
      bodyOf(entries, heading ? level : 1),
    ].filter(Boolean)
  })
  return new Blob([[`# ${oneLine(excerpt.title || t('Untitled board'))}`, ...blocks].join('\n\n'), '\n'])
}
