import { equalityDeep } from 'lib0/function'
import { Schema, type Mark, type MarkSpec, type Node, type TagParseRule } from 'prosemirror-model'
import { safeLink } from '../../core/board/link'
import { isColor } from '../../core/board/palette'
import { LIMITS } from '../../core/board/shape'
import {
  isListed,
  isVerbatim,
  LETTER_FORMATS,
  MAX_INDENT,
  paragraphsOf,
  type BlockFormat,
  type FormattedText,
  type LetterFormat,
} from '../../core/board/text/paragraphs'
import { BLOCKS, runsFrom, type FormattedRange } from '../../core/board/text/runs'

export type FormatName = keyof LetterFormat

const TAGS: Partial<Record<string, string>> = { heading1: 'h1', heading2: 'h2', heading3: 'h3', code: 'pre' }

/** A line's attributes, with only those that its block can have. */
export function lineAttributes({ block, indent, language }: BlockFormat): Record<string, unknown> {
  return {
    block: block ?? null,
    indent: (isListed({ block }) && indent && Math.min(indent, MAX_INDENT)) || null,
    language: (block === 'code' && language?.slice(0, LIMITS.idLength)) || null,
  }
}

export const blockOf = ({ attrs }: Node): BlockFormat => ({
  block: attrs.block ?? undefined,
  indent: attrs.indent ?? undefined,
  language: attrs.language ?? undefined,
})

const readLine: TagParseRule['getAttrs'] = ({ dataset }) =>
  lineAttributes({
    block: BLOCKS.find((name) => name === dataset.block),
    indent: Math.max(0, Math.floor(Number(dataset.indent))),
    language: dataset.language,
  })

function switched(tags: string, ...styles: NonNullable<MarkSpec['parseDOM']>): MarkSpec {
  const names = tags.split(' ')
  return { parseDOM: [...names.map((tag) => ({ tag })), ...styles], toDOM: () => [names[0] ?? '', 0] }
}

function colored(name: string): MarkSpec {
  const attribute = `data-${name}`
  const read = (value: string | null): { value: string } | false => isColor(value) && { value }
  return {
    attrs: { value: {} },
    parseDOM: [
      { tag: `[${attribute}]`, consuming: false, getAttrs: (dom) => read(dom.getAttribute(attribute)) },
    ],
    toDOM: ({ attrs }) => ['span', { [attribute]: attrs.value }, 0],
  }
}

const decoratedWith = (line: string): NonNullable<MarkSpec['parseDOM']>[number] => ({
  style: 'text-decoration-line',
  consuming: false,
  getAttrs: (value) => value.includes(line) && null,
})

/** A flat list of lines, as the board stores it. Lists are lines with an indent. */
export const schema = new Schema({
  nodes: {
    doc: { content: 'line+' },
    line: {
      content: 'text*',
      defining: true,
      attrs: { block: { default: null }, indent: { default: null }, language: { default: null } },
      parseDOM: [
        { tag: '[data-block]', getAttrs: readLine, preserveWhitespace: true },
        { tag: 'h1', attrs: { block: 'heading1' } },
        { tag: 'h2', attrs: { block: 'heading2' } },
        { tag: 'h3, h4, h5, h6', attrs: { block: 'heading3' } },
        { tag: 'p, tr, dt, dd' },
      ],
      toDOM(node) {
        const { block, indent, language } = node.attrs
        const tag = isListed(blockOf(node)) ? 'li' : (TAGS[block] ?? 'p')
        return [tag, { 'data-block': block, 'data-indent': indent, 'data-language': language }, 0]
      },
    },
    text: {},
  },
  marks: {
    link: {
      attrs: { value: {} },
      inclusive: false,
      parseDOM: [
        {
          tag: 'a[href]',
          getAttrs(dom) {
            const value = safeLink(dom.getAttribute('href') ?? '')
            return value ? { value } : false
          },
        },
      ],
      toDOM: ({ attrs }) => ['a', { href: attrs.value }, 0],
    },
    bold: switched(
      'strong b',
      { style: 'font-weight', getAttrs: (value) => /^(bold|[6-9]00)/.test(value) && null },
      // Google Docs wraps all that it copies in a `b` that is not bold.
      { style: 'font-weight=normal', clearMark: ({ type }) => type.name === 'bold' },
      { style: 'font-weight=400', clearMark: ({ type }) => type.name === 'bold' },
    ),
    italic: switched('em i', { style: 'font-style=italic' }),
    underline: switched('u', decoratedWith('underline')),
    strike: switched('s del strike', decoratedWith('line-through')),
    color: colored('color'),
    highlight: colored('highlight'),
    code: { ...switched('code kbd tt'), code: true, excludes: 'math' },
    math: {
      code: true,
      excludes: 'code',
      parseDOM: [{ tag: 'span[data-math]' }],
      toDOM: () => ['span', { 'data-math': '' }, 0],
    },
  } satisfies Record<FormatName, MarkSpec>,
})

export const markFor = (name: FormatName, value: string | true = true): Mark =>
  schema.marks[name].create(value === true ? null : { value })

export const formatOf = (marks: readonly Mark[]): LetterFormat =>
  Object.fromEntries(marks.map(({ type, attrs }) => [type.name, attrs.value ?? true]))

const marksOf = (format: LetterFormat): Mark[] =>
  LETTER_FORMATS.flatMap((name) => (format[name] ? markFor(name, format[name]) : []))

const built = (content: FormattedText): Node =>
  schema.nodes.doc.create(
    null,
    paragraphsOf(content).map((paragraph) => {
      const line = schema.nodes.line.create(
        lineAttributes(paragraph),
        paragraph.stretches.map(({ text, format }) =>
          schema.text(text, isVerbatim(paragraph) ? [] : marksOf(format)),
        ),
      )
      storable.add(line)
      return line
    }),
  )

/** Lines that would be read back from the board just as they are. Bold letters in code, for one, would not. */
const storable = new WeakSet<Node>()

function isStorable(line: Node): boolean {
  if (storable.has(line)) return true
  const alone = schema.nodes.doc.create(null, [line, schema.nodes.line.create()])
  if (built(contentOf(alone)).eq(alone)) storable.add(line)
  return storable.has(line)
}

function holdsJust(doc: Node, { text, runs = null }: FormattedText): boolean {
  const [content, last] = [contentOf(doc), doc.lastChild]
  if (last?.attrs.block && last.content.size === 0) return false
  return content.text === text && equalityDeep(content.runs, runs) && doc.children.every(isStorable)
}

const docs = new WeakMap<FormattedText, Node>()

/** After a key, the board mostly has just what the editor has. That is then taken as `likely`, and nothing is built. */
export function docFrom(content: FormattedText, likely?: Node): Node {
  const doc = docs.get(content) ?? (likely && holdsJust(likely, content) ? likely : built(content))
  docs.set(content, doc)
  return doc
}

/** Each key asks several times about the same document, which never changes. */
const contents = new WeakMap<Node, Required<FormattedText>>()

/** An empty last line has no letter to hold its block, so that is left out. */
export function contentOf(doc: Node): Required<FormattedText> {
  const known = contents.get(doc)
  if (known) return known
  const ranges: FormattedRange[] = []
  let text = ''
  doc.forEach((line, _, index) => {
    const start = text.length
    line.forEach(({ text: letters = '', marks }) => {
      const from = text.length
      text += letters
      if (marks.length > 0 && !isVerbatim(blockOf(line)))
        ranges.push({ from, to: text.length, format: formatOf(marks) })
    })
    if (index < doc.childCount - 1) text += '\n'
    if (line.attrs.block && text.length > start)
      ranges.push({ from: start, to: text.length, format: line.attrs })
  })
  const content = { text, runs: runsFrom(text.length, ranges) }
  contents.set(doc, content)
  return content
}

/** Turns a position in the editor into an offset in the text. A line break is two positions, and one letter. */
export function offsetAt(doc: Node, position: number): number {
  const inside = doc.resolve(Math.max(1, Math.min(position, doc.content.size - 1)))
  return inside.pos - inside.index(0) - inside.depth
}

export function positionAt(doc: Node, offset: number): number {
  let [position, left] = [1, offset]
  for (const line of doc.children) {
    if (left <= line.content.size) return position + left
    position += line.nodeSize
    left -= line.content.size + 1
  }
  return doc.content.size - 1
}
