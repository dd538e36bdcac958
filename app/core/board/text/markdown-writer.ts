import {
  inGroups,
  isListed,
  isVerbatim,
  numbersOf,
  paragraphsOf,
  type FormattedText,
  type LetterFormat,
  type Paragraph,
  type Stretch,
} from './paragraphs'

/** Outermost first. Markdown has nothing for colours, which are left out. */
const WRAPS = [
  ['link', (text, { link = '' }) => `[${text}](${link.replace(/[()\\]/g, '\\$&')})`],
  ['underline', (text) => `<u>${text}</u>`],
  ['strike', (text) => `~~${text}~~`],
  ['bold', (text) => `**${text}**`],
  ['italic', (text) => `*${text}*`],
] as const satisfies [keyof LetterFormat, (text: string, format: LetterFormat) => string][]

const PREFIXES: Partial<Record<NonNullable<Paragraph['block']>, string>> = {
  heading1: '# ',
  heading2: '## ',
  heading3: '### ',
  bullet: '- ',
  todo: '- [ ] ',
  done: '- [x] ',
}

/** Keeps users' text from being read as formatting. */
const escaped = (text: string): string => text.replace(/[\\`*_[\]<>&|~#$]/g, '\\$&')
const escapedStart = (line: string): string => line.replace(/^(\s*)([-+=])|^(\s*\d+)([.)])/, '$1$3\\$2$4')

/** One line of plain words, as Markdown. */
export const escapeLine = (line: string): string => escapedStart(escaped(line))

/** A fence that is longer than any run of backticks in the code. */
const fenceFor = (code: string, least: number): string =>
  '`'.repeat((code.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), least))

function plain({ text, format }: Stretch): string {
  if (format.math) return `$${text.trim()}$`
  if (!format.code) return escaped(text)
  const padding = /^`|`$/.test(text) ? ' ' : ''
  return fenceFor(text, 1) + padding + text + padding + fenceFor(text, 1)
}

function inline(spans: readonly Stretch[], depth = 0): string {
  const [name, wrap] = WRAPS[depth] ?? []
  if (!name || !wrap) return spans.map(plain).join('')
  const written = inGroups(spans, ({ format }) => format[name]).map((group) => {
    const [text, { format }] = [inline(group, depth + 1), group[0]]
    // Markdown takes no marker that has a space on its inner side.
    return format[name] ? text.replace(/\S(.*\S)?/, (words) => wrap(words, format)) : text
  })
  return written.join('')
}

/** Lines of one family follow each other directly. A blank line parts two families. */
function familyOf(line: Paragraph): string {
  if (isVerbatim(line)) return `${line.block} ${line.language ?? ''}`
  return isListed(line) ? 'list' : line.block ? 'heading' : 'prose'
}

export const MAX_HEADING_LEVEL = 6

/**
 * A shape's text with its formatting. As part of a document, below a heading of level `under`, its own headings go
 * deeper and its line breaks are ones that any reader keeps.
 */
export function markdownOf(content: FormattedText, under = 0): string {
  const paragraphs = paragraphsOf(content)
  if (paragraphs.at(-1)?.text === '') paragraphs.pop()
  const blocks = inGroups(paragraphs, familyOf).map((lines) => {
    const { block, language = '' } = lines[0]
    const source = lines.map(({ text }) => text).join('\n')
    if (block === 'math') return `$$\n${source}\n$$`
    if (block === 'code') return `${fenceFor(source, 3)}${language}\n${source}\n${fenceFor(source, 3)}`
    const numbers = numbersOf(lines)
    const written = lines.map(({ block, indent = 0, stretches }, at) => {
      const prefix = numbers[at] ? `${numbers[at]}. ` : ((block && PREFIXES[block]) ?? '')
      const deeper = prefix.replace(/#+/, ({ length }) =>
        '#'.repeat(Math.min(length + under, MAX_HEADING_LEVEL)),
      )
      return '    '.repeat(prefix ? indent : 0) + deeper + escapedStart(inline(stretches))
    })
    return under && !block
      ? written
          .map((line) => line.trim())
          .join('  \n')
          .replace(/( {2}\n){2,}/g, '\n\n')
          .trim()
      : written.join('\n')
  })
  return blocks.join('\n\n')
}
