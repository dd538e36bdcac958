import { escapeLine, markdownOf, MAX_HEADING_LEVEL } from '../../board/text/markdown-writer'
import type { FormattedText } from '../../board/text/paragraphs'
import type { Excerpt } from '../export/request'
import type { Block } from './blocks'
import { summaryOf } from './summary'

const cellOf = (content: FormattedText): string =>
  markdownOf(content, MAX_HEADING_LEVEL)
    .replace(/( {2})?\n+/g, '<br>')
    .replace(/\\.|\|/g, (found) => (found === '|' ? '\\|' : found))

function written(block: Block): string {
  switch (block.kind) {
    case 'heading':
      return `${'#'.repeat(block.level)} ${escapeLine(block.text)}`
    case 'text':
      return markdownOf(block.content, block.under)
    case 'list':
      return block.items
        .map(({ content, depth }) => {
          const inset = '  '.repeat(depth)
          return `${inset}- ${markdownOf(content, block.under).replace(/\n(?=.)/g, `\n${inset}  `)}`
        })
        .join('\n')
    case 'table': {
      const [header = [], ...body] = block.rows.map((row) => row.map(cellOf))
      return [header, header.map(() => '---'), ...body].map((row) => `| ${row.join(' | ')} |`).join('\n')
    }
  }
}

export const asMarkdown = (blocks: readonly Block[]): string => `${blocks.map(written).join('\n\n')}\n`

export const writeMarkdown = (excerpt: Excerpt): Blob => new Blob([asMarkdown(summaryOf(excerpt))])
