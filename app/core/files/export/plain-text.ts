import { numbersOf, paragraphsOf, type BlockFormat, type FormattedText } from '../../board/text/paragraphs'

const MARKERS: Partial<Record<NonNullable<BlockFormat['block']>, string>> = {
  bullet: '• ',
  todo: '☐ ',
  done: '☑ ',
}

/**
 * What stands before each paragraph where a format has no lists: its indent, and its bullet, number or box. They
 * are listed by where the paragraph starts.
 */
export function markersOf(content: FormattedText): Map<number, string> {
  const paragraphs = paragraphsOf(content)
  const numbers = numbersOf(paragraphs)
  return new Map(
    paragraphs.map(({ from, block, indent = 0 }, at) => [
      from,
      '  '.repeat(indent) + (numbers[at] ? `${numbers[at]}. ` : ((block && MARKERS[block]) ?? '')),
    ]),
  )
}

/** A shape's words for a format that has no formatting, with its lists spelled out. */
export function plainTextOf(content: FormattedText): string {
  if (!content.runs) return content.text
  const markers = [...markersOf(content).values()]
  return content.text
    .split('\n')
    .map((paragraph, at) => markers[at] + paragraph)
    .join('\n')
}
