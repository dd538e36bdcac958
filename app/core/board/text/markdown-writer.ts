import type { Run, TextFormat } from './runs'

interface Span {
  readonly text: string
  readonly format: TextFormat
}

/** Outermost first. Markdown has nothing for colours, which are left out. */
const WRAPS = [
  ['link', (text, { link = '' }) => `[${text}](${link.replace(/[()\\]/g, '\\$&')})`],
  ['underline', (text) => `<u>${text}</u>`],
  ['strike', (text) => `~~${text}~~`],
  ['bold', (text) => `**${text}**`],
  ['italic', (text) => `*${text}*`],
] as const satisfies [keyof TextFormat, (text: string, format: TextFormat) => string][]

const PREFIXES = {
  heading1: '# ',
  heading2: '## ',
  heading3: '### ',
  bullet: '- ',
  number: '1. ',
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

function inGroups<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  const groups: [Item, ...Item[]][] = []
  for (const item of items) {
    const last = groups.at(-1)
    if (last && keyOf(last[0]) === keyOf(item)) last.push(item)
    else groups.push([item])
  }
  return groups
}

function plain({ text, format }: Span): string {
  if (format.math) return `$${text}$`
  if (!format.code) return escaped(text)
  const padding = /^`|`$/.test(text) ? ' ' : ''
  return fenceFor(text, 1) + padding + text + padding + fenceFor(text, 1)
}

function inline(spans: readonly Span[], depth = 0): string {
  const [name, wrap] = WRAPS[depth] ?? []
  if (!name || !wrap) return spans.map(plain).join('')
  const written = inGroups(spans, ({ format }) => format[name]).map((group) => {
    const [text, { format }] = [inline(group, depth + 1), group[0]]
    // Markdown takes no marker that has a space on its inner side.
    return format[name] ? text.replace(/\S(.*\S)?/, (words) => wrap(words, format)) : text
  })
  return written.join('')
}

/** A text's lines. Each starts with an empty span, which has the format of its first letter. */
function linesOf(text: string, runs: readonly Run[]): [Span, ...Span[]][] {
  const lines: [Span, ...Span[]][] = []
  let [offset, line]: [number, Span[] | null] = [0, null]
  for (const { length, ...format } of [...runs, { length: Infinity }]) {
    for (const piece of text.slice(offset, (offset += length)).match(/\n|[^\n]+/g) ?? []) {
      if (!line) lines.push((line = [{ text: '', format }]) as [Span])
      if (piece === '\n') line = null
      else line.push({ text: piece, format })
    }
  }
  return lines
}

/** Lines of one family follow each other directly. A blank line parts two families. */
function familyOf([{ format }]: [Span, ...Span[]]): string {
  if (format.block === 'code' || format.block === 'math') return `${format.block} ${format.language ?? ''}`
  return format.block?.startsWith('heading') ? 'heading' : format.block ? 'list' : 'prose'
}

/** A shape's text with its formatting. */
export function markdownOf({
  text,
  runs,
}: {
  readonly text: string
  readonly runs: readonly Run[] | null
}): string {
  const blocks = inGroups(linesOf(text, runs ?? []), familyOf).map((lines) => {
    const { block, language = '' } = lines[0][0].format
    const verbatim = (): string => lines.map((spans) => spans.map((span) => span.text).join('')).join('\n')
    if (block === 'math') return `$$\n${verbatim()}\n$$`
    if (block === 'code')
      return `${fenceFor(verbatim(), 3)}${language}\n${verbatim()}\n${fenceFor(verbatim(), 3)}`
    const written = lines.map(([{ format }, ...spans]) => {
      const prefix = (PREFIXES as Partial<Record<string, string>>)[format.block ?? ''] ?? ''
      return '    '.repeat(prefix ? (format.indent ?? 0) : 0) + prefix + escapedStart(inline(spans))
    })
    return written.join('\n')
  })
  return blocks.join('\n\n')
}
