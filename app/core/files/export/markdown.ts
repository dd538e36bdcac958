import type { Shape } from '../../board/shape'
import { t } from '../../language/translate'
import { commentLine, sectionsOf, wordsOf } from './notes'
import type { Excerpt } from './request'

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
