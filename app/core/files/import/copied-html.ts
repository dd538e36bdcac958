import { Parser } from 'htmlparser2'
import type { Rows } from './notes'

/** What the HTML on a clipboard holds. */
export interface CopiedHtml {
  /** The cells of its tables. */
  readonly rows: Rows
  /** The items of its lists, without their bullets and numbers. */
  readonly items: readonly string[]
  /** How deep each of them is nested. */
  readonly depths: readonly number[]
  /** Its words that are in neither. */
  readonly prose: string
  readonly pictures: number
}

const UNSEEN = new Set(['title', 'style', 'script', 'xml', 'template'])
const BLOCKS = new Set('p div li tr h1 h2 h3 h4 h5 h6 pre blockquote dt dd'.split(' '))
/** Word writes a list as paragraphs, and each bullet as text that it marks to be ignored. */
const [WORD_ITEM, WORD_BULLET] = [/mso-list:\s*l\d/i, /mso-list:\s*ignore/i]
/** Bounds the work for a cell that claims to span a whole sheet. */
const MAX_SPAN = 100

/** Gathers the text of an element and of all within it. */
class Words {
  private text = ''
  private isBreakDue = false

  add(text: string): void {
    if (this.isBreakDue && text === ' ') return
    this.text += this.isBreakDue ? `\n${text}` : text
    this.isBreakDue = false
  }

  breakLine(): void {
    this.isBreakDue = true
  }

  toString(): string {
    return this.text
      .split('\n')
      .map((line) => line.trim())
      .join('\n')
      .trim()
  }
}

/** Gives each cell its column, past those that merged cells take up. */
class Grid {
  readonly rows: Words[][] = []
  /** For each column, the number of rows down to the end of its last cell. */
  private readonly depths: number[] = []
  private column = 0

  addRow(): void {
    this.rows.push([])
    this.column = 0
  }

  addCell(across: number, down: number): Words {
    if (this.rows.length === 0) this.addRow()
    while ((this.depths[this.column] ?? 0) >= this.rows.length) this.column++
    const [cell, row = []] = [new Words(), this.rows.at(-1)]
    row[this.column] = cell
    for (let step = 0; step < across; step++) this.depths[this.column++] = this.rows.length + down - 1
    return cell
  }
}

/** Where the text within an element goes. */
type Place = { readonly in: 'unseen' | 'prose' | 'item' | 'cell'; readonly words: Words }

const spanOf = (value = ''): number => Math.min(MAX_SPAN, Math.max(1, parseInt(value) || 1))

export function readCopiedHtml(html: string): CopiedHtml {
  const [grid, prose] = [new Grid(), new Words()]
  const items: Words[] = []
  const depths = new Map<Words, number>()
  let lists = 0
  const open: Place[] = []
  const current = (): Place => open.at(-1) ?? { in: 'prose', words: prose }
  let pictures = 0

  function placeFor(name: string, { style = '', colspan, rowspan }: Record<string, string>): Place {
    if (UNSEEN.has(name) || WORD_BULLET.test(style)) return { in: 'unseen', words: new Words() }
    // A list or table within a cell is part of that cell.
    if (current().in === 'unseen' || current().in === 'cell') return current()
    if (name === 'tr') grid.addRow()
    if (name === 'td' || name === 'th')
      return { in: 'cell', words: grid.addCell(spanOf(colspan), spanOf(rowspan)) }
    if (name !== 'li' && !WORD_ITEM.test(style)) return current()
    const words = new Words()
    items.push(words)
    depths.set(words, Number(/level(\d)/.exec(style)?.[1] ?? lists))
    return { in: 'item', words }
  }

  new Parser({
    onopentag(name, attributes) {
      if (name === 'ul' || name === 'ol') lists++
      open.push(placeFor(name, attributes))
      if (name === 'img' && current().in !== 'unseen') pictures++
      if (name === 'br') current().words.add('\n')
      else if (BLOCKS.has(name) || name === 'td') current().words.breakLine()
    },
    onclosetag(name) {
      if (BLOCKS.has(name)) current().words.breakLine()
      if (name === 'ul' || name === 'ol') lists--
      open.pop()
    },
    ontext: (text) => current().words.add(text.replace(/[ \t\r\n]+/g, ' ').replaceAll('\u00a0', ' ')),
  }).end(html)

  return {
    rows: grid.rows.map((row) => Array.from(row, (cell?: Words) => cell?.toString() ?? '')),
    items: items.map(String).filter(Boolean),
    depths: items.filter((item) => String(item)).map((item) => depths.get(item) ?? 0),
    prose: prose.toString(),
    pictures,
  }
}
