import { marked } from 'marked'
import type { ShapePatch } from '../../../board/shape'
import type { TextFormat } from '../../../board/text/runs'
import { wrap } from '../../../board/text/wrap'
import type { Size } from '../graph-layout'
import { htmlWords } from '../html-words'
import type { Words } from '../words'

export const LINE_HEIGHT = 1.25

/** Any other angle bracket is meant to be read, as in `List<int>`. */
const NOT_A_TAG =
  /<(?!\/?(br|b|i|u|s|em|strong|code|small|big|su[bp]|span|font|div|p|a|ul|ol|li|h\d|hr|img|center)(\s[^<>]*|\/)?>)/gi
export const ICON = /\bfa[bklrs]?:fa-([\w-]+)/g

/** A label's words. Mermaid allows some HTML in all of them, and Markdown in some. */
export function labelWords(label: string, isMarkdown = false, format?: TextFormat): Words {
  const written = label.replace(ICON, '').trim() || label.replace(ICON, '$1')
  const escaped = written.replace(NOT_A_TAG, '&lt;').replace(/\\n|\n/g, '<br>')
  const { text, runs } = htmlWords(
    isMarkdown ? marked.parseInline(escaped, { async: false }) : escaped,
    format,
  )
  return { text, runs }
}

/** Letters' widths in ems, a little above those of the board's font. The last is for all others. */
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/[ijl.,:;'|! I]/, 0.29],
  [/[frt()[\]/1]/, 0.4],
  [/[mwMW@%]/, 0.94],
  [/[\u2190-\u{10ffff}]/u, 1.1],
  [/\p{Lu}/u, 0.72],
]
const USUAL_WIDTH = 0.61

/** Files are read where there are no fonts. */
function widthOf(text: string): number {
  let ems = 0
  for (const letter of text) ems += WIDTHS.find(([letters]) => letters.test(letter))?.[1] ?? USUAL_WIDTH
  return ems
}

/** The room that words take when their lines break at a number of ems. */
export function sizeOfWords(
  { text, runs }: Pick<ShapePatch, 'text' | 'runs'>,
  fontSize: number,
  ems = Infinity,
): Size {
  const lines = text ? text.split('\n').flatMap((line) => wrap(line, limitFor(line, ems), widthOf)) : []
  const widest = lines.reduce((most, [, , width]) => Math.max(most, width), 0)
  return {
    width: Math.ceil(widest * fontSize * (runs ? 1.06 : 1)),
    height: Math.ceil(lines.length * fontSize * LINE_HEIGHT),
  }
}

/** A shape widens rather than cut a word. */
const limitFor = (line: string, ems: number): number =>
  line.split(' ').reduce((most, word) => Math.max(most, widthOf(word)), ems)
