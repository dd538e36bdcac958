import type { Shape } from '../../board/shape'
import { escapeLine } from '../../board/text/markdown-writer'
import { t } from '../../language/translate'
import { commentLine, sectionsOf, wordsOf } from './notes'
import type { Excerpt } from './request'

const literal = (line: string): string => escapeLine(line.trim())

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
