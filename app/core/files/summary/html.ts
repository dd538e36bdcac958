import { MAX_HEADING_LEVEL } from '../../board/text/markdown-writer'
import {
  blocksOf,
  inGroups,
  isListed,
  isVerbatim,
  paragraphsOf,
  type FormattedText,
  type Paragraph,
  type Stretch,
} from '../../board/text/paragraphs'
import type { Block } from './blocks'

const escaped = (text: string): string => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`)
const inTag = (tag: string, html: string): string => `<${tag}>${html}</${tag}>`

const TAGS = {
  code: 'code',
  math: 'code',
  italic: 'em',
  bold: 'strong',
  strike: 's',
  underline: 'u',
} as const
const BOXES: Readonly<Record<string, string>> = { todo: '☐ ', done: '☑ ' }

function stretchOf({ text, format }: Stretch): string {
  let html = escaped(text)
  for (const [name, tag] of Object.entries(TAGS))
    if (format[name as keyof typeof TAGS]) html = inTag(tag, html)
  return format.link ? `<a href="${escaped(format.link)}" target="_blank" rel="noreferrer">${html}</a>` : html
}

const lineOf = ({ block, stretches }: Paragraph): string =>
  (BOXES[block ?? ''] ?? '') + stretches.map(stretchOf).join('')

/** Lists within lists, from items that each say how deep they are. */
function nested(items: readonly { html: string; depth: number; tag: string }[]): string {
  const open: string[] = []
  const close = (): string => `</li></${open.pop()}>`
  let all = ''
  for (const { html, depth, tag } of items) {
    while (open.length > depth + 1 || (open.length === depth + 1 && open.at(-1) !== tag)) all += close()
    if (open.length === depth + 1) all += '</li><li>'
    for (; open.length <= depth; open.push(tag)) all += `<${tag}><li>`
    all += html
  }
  while (open.length > 0) all += close()
  return all
}

/** Plain lines are left bare, for the paragraph, item or cell around them. */
function textOf(content: FormattedText, under: number, plain = (html: string): string => html): string {
  const familyOf = (line: Paragraph): unknown =>
    isListed(line) ? 'list' : isVerbatim(line) || !line.block ? line.block : line
  return inGroups(paragraphsOf(content), familyOf)
    .map((lines) => {
      const [first] = lines
      if (isVerbatim(first))
        return blocksOf(lines)
          .map((code) => inTag('pre', escaped(code.map(({ text }) => text).join('\n'))))
          .join('')
      if (isListed(first))
        return nested(
          lines.map((line) => ({
            html: lineOf(line),
            depth: line.indent ?? 0,
            tag: line.block === 'number' ? 'ol' : 'ul',
          })),
        )
      if (!first.block) return plain(lines.map(lineOf).join('<br>'))
      return inTag(`h${Math.min(under + Number(first.block.at(-1)), MAX_HEADING_LEVEL)}`, lineOf(first))
    })
    .join('')
}

function written(block: Block): string {
  switch (block.kind) {
    case 'heading':
      return inTag(`h${block.level}`, escaped(block.text))
    case 'text':
      return textOf(block.content, block.under, (html) => inTag('p', html))
    case 'list':
      return nested(
        block.items.map(({ content, depth }) => ({ html: textOf(content, block.under), depth, tag: 'ul' })),
      )
    case 'table': {
      const rows = block.rows.map((row, at) =>
        inTag('tr', row.map((cell) => inTag(at ? 'td' : 'th', textOf(cell, MAX_HEADING_LEVEL))).join('')),
      )
      // Pasted into a mail, a table has no style sheet to give it lines.
      return `<table border="1" cellspacing="0" cellpadding="6">${rows.join('')}</table>`
    }
  }
}

/** Formatted text for the clipboard and the preview. All of a user's words are escaped. */
export const asHtml = (blocks: readonly Block[]): string => blocks.map(written).join('\n')
