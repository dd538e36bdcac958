import { Marked, type MarkedToken, type Token, type TokenizerExtension } from 'marked'
import { safeLink } from '../link'
import { LIMITS } from '../shape'
import { MAX_INDENT } from './paragraphs'
import { runsFrom, type FormattedRange, type Run, type TextFormat } from './runs'

const HEADINGS = ['heading1', 'heading2', 'heading3'] as const
const EMPHASES = { strong: { bold: true }, em: { italic: true }, del: { strike: true } } as const

function formulaSyntax(
  name: string,
  level: 'block' | 'inline',
  pattern: RegExp,
  opening: RegExp,
): TokenizerExtension {
  return {
    name,
    level,
    start: (source) => opening.exec(source)?.index,
    tokenizer(source) {
      const found = pattern.exec(source)
      return found ? { type: name, raw: found[0], text: (found[1] ?? found[2] ?? '').trim() } : undefined
    },
  }
}

// As in Pandoc, a formula touches its dollar signs and no digit follows it, so two prices are not one.
const markdownSyntax = new Marked({
  gfm: true,
  extensions: [
    formulaSyntax('formulaBlock', 'block', /^ {0,3}\$\$((?:\\[^]|[^\\$])+)\$\$ *(?=\n|$)/, /\n\$\$\n/),
    formulaSyntax(
      'formula',
      'inline',
      /^\$\$([^\n$]+)\$\$|^\$(?!\s)((?:\\.|[^\\\n$])+)(?<!\s)\$(?!\d)/,
      /\$/,
    ),
  ],
})

type FormulaToken = { type: 'formula' | 'formulaBlock'; raw: string; text: string }

class Reading {
  text = ''
  readonly ranges: FormattedRange[] = []
  private underlinedFrom: number | null = null

  blocks(tokens: readonly Token[], depth: number): void {
    let [before, blanks] = ['', 0]
    for (const token of tokens as MarkedToken[]) {
      const ending = token.raw.length - token.raw.replace(/\n+$/, '').length
      if (token.type === 'space' || token.type === 'def' || token.type === 'checkbox') {
        blanks += token.type === 'space' ? token.raw.split('\n').length - 1 : 0
        continue
      }
      // Between paragraphs a blank line is part of the text. Elsewhere Markdown needs one to part two blocks.
      const isProse = before === 'paragraph' && token.type === 'paragraph'
      if (before) this.text += '\n'.repeat(Math.max(0, blanks - (isProse ? 1 : 2)))
      this.block(token, depth)
      ;[before, blanks] = [token.type, ending]
    }
  }

  private block(token: MarkedToken | FormulaToken, depth: number): void {
    switch (token.type) {
      case 'heading':
        return this.line({ block: HEADINGS[token.depth - 1] ?? 'heading3' }, () => this.inline(token.tokens))
      case 'code': {
        const language = token.lang?.split(' ')[0]?.slice(0, LIMITS.idLength)
        return this.line({ block: 'code', ...(language && { language }) }, () => (this.text += token.text))
      }
      case 'formulaBlock':
        return this.line({ block: 'math' }, () => (this.text += token.text))
      case 'list':
        for (const { task, checked, tokens } of token.items) {
          const block = task ? (checked ? 'done' : 'todo') : token.ordered ? 'number' : 'bullet'
          const [first, ...rest] = tokens.filter(({ type }) => type !== 'checkbox') as MarkedToken[]
          const isWords = first?.type === 'text' || first?.type === 'paragraph'
          const indent = Math.min(depth, MAX_INDENT)
          this.line({ block, ...(indent > 0 && { indent }) }, () => isWords && this.inline([first]))
          this.blocks(first && !isWords ? [first, ...rest] : rest, depth + 1)
        }
        return
      case 'blockquote':
        return this.blocks(token.tokens, depth)
      case 'paragraph':
      case 'text':
        return this.line({}, () => this.inline([token]))
      default:
        // HTML, tables and rules stay as they were written.
        return this.line({}, () => (this.text += token.raw.trimEnd()))
    }
  }

  private line(format: TextFormat, write: () => unknown): void {
    this.formatted(format, () => {
      write()
      this.text += '\n'
    })
  }

  private formatted(format: TextFormat, write: () => unknown): void {
    const from = this.text.length
    write()
    this.ranges.push({ from, to: this.text.length, format })
  }

  private inline(tokens: readonly Token[]): void {
    for (const token of tokens as (MarkedToken | FormulaToken)[]) {
      switch (token.type) {
        case 'strong':
        case 'em':
        case 'del':
          this.formatted(EMPHASES[token.type], () => this.inline(token.tokens))
          break
        case 'codespan':
          this.formatted({ code: true }, () => (this.text += token.text))
          break
        case 'formula':
          this.formatted({ math: true }, () => (this.text += token.text))
          break
        case 'link':
        case 'image': {
          const link = safeLink(token.href)
          if (link) this.formatted({ link }, () => this.inline(token.tokens))
          else this.text += token.raw
          break
        }
        case 'html':
          this.tag(token.raw)
          break
        case 'checkbox':
          break
        default:
          if ('tokens' in token && token.tokens) this.inline(token.tokens)
          else this.text += token.type === 'br' ? '\n' : 'text' in token ? token.text : token.raw
      }
    }
  }

  /** Markdown has no underline of its own. Any other tag stays text. */
  private tag(raw: string): void {
    const [from, to] = [this.underlinedFrom, this.text.length]
    if (raw === '<u>' && from === null) this.underlinedFrom = to
    else if (raw === '</u>' && from !== null) {
      this.ranges.push({ from, to, format: { underline: true } })
      this.underlinedFrom = null
    } else this.text += raw
  }
}

/** The words and formatting in Markdown. A single line break stays one. */
export function readMarkdown(markdown: string): { text: string; runs: Run[] | null } {
  const reading = new Reading()
  reading.blocks(markdownSyntax.lexer(markdown), 0)
  const text = reading.text.replace(/\n$/, '')
  const ranges = reading.ranges.map((range) => ({ ...range, to: Math.min(range.to, text.length) }))
  return {
    text,
    runs: runsFrom(
      text.length,
      ranges.filter(({ from, to }) => from < to),
    ),
  }
}
