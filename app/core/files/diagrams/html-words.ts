import { Parser } from 'htmlparser2'
import { safeLink } from '../../board/link'
import type { TextFormat } from '../../board/text/runs'
import { colorFrom } from '../colors'
import { FILE_LIMITS } from '../limits'
import { Refusal } from '../refusal'
import { itemFormat, WordsBuilder, type Words } from './words'

const UNSEEN = /^(script|style|title|template)$/
const BLOCK = /^(p|div|li|tr|h[1-6]|hr|pre|blockquote|ul|ol|table)$/
const FORMATS: readonly (readonly [tags: RegExp, style: RegExp | null, format: TextFormat])[] = [
  [/^(b|strong|th|h[4-6])$/, /font-weight:\s*(bold|[6-9]00)/, { bold: true }],
  [/^(i|em)$/, /font-style:\s*italic/, { italic: true }],
  [/^u$/, /text-decoration[^;]*underline/, { underline: true }],
  [/^(s|strike|del)$/, /text-decoration[^;]*line-through/, { strike: true }],
  [/^(code|pre|tt)$/, null, { code: true }],
  [/^h1$/, null, { block: 'heading1' }],
  [/^h2$/, null, { block: 'heading2' }],
  [/^h3$/, null, { block: 'heading3' }],
]

interface Open {
  readonly name: string
  readonly format: TextFormat
  readonly size?: number
  readonly isUnseen?: boolean
}

function opened(outer: Open, name: string, { style = '', color, href = '' }: Record<string, string>): Open {
  const paint = colorFrom(/(?:^|;)\s*color:([^;]+)/.exec(style)?.[1] ?? color ?? '')
  const link = name === 'a' && safeLink(href)
  const format = Object.assign(
    { ...outer.format },
    ...FORMATS.filter(([tags, css]) => tags.test(name) || css?.test(style)).map(([, , own]) => own),
    paint !== 'none' && { color: paint },
    link && { link },
    name === 'li' && itemFormat(outer.format, outer.name === 'ol'),
  )
  const size = Number(/font-size:\s*([\d.]+)px/.exec(style)?.[1]) || outer.size
  return { name, format, size, isUnseen: outer.isUnseen || UNSEEN.test(name) }
}

/**
 * The words and formatting of a label that is written in HTML. A text has one size, so `size` is that of most of its
 * letters, if the HTML sets it. Nothing in it is fetched or run.
 */
export function htmlWords(html: string, base: TextFormat = {}): Words & { size?: number } {
  const words = new WordsBuilder()
  const root: Open = { name: '', format: base }
  const open: Open[] = []
  const lettersOfSize = new Map<number | undefined, number>()
  new Parser({
    onopentag(name, attributes) {
      if (open.push(opened(open.at(-1) ?? root, name, attributes)) > FILE_LIMITS.markupDepth)
        throw new Refusal('parts')
      if (name === 'br') words.add('\n')
      else if (BLOCK.test(name)) words.endLine()
      else if (/^t[dh]$/.test(name) && !words.isAtLineStart) words.add('  ')
    },
    onclosetag(name) {
      if (BLOCK.test(name)) words.endLine()
      open.pop()
    },
    ontext(raw) {
      const { format, size, isUnseen } = open.at(-1) ?? root
      const spaced = raw.replace(/[ \t\r\n]+/g, ' ')
      const text = (words.isAtLineStart ? spaced.replace(/^ /, '') : spaced).replaceAll('\u00a0', ' ')
      if (isUnseen) return
      words.add(text, format)
      lettersOfSize.set(size, (lettersOfSize.get(size) ?? 0) + text.length)
    },
  }).end(html)
  return { ...words.finish(), size: [...lettersOfSize].sort((a, b) => b[1] - a[1])[0]?.[0] }
}
