import { paragraphsOf, type FormattedText, type LetterFormat } from '../../board/text/paragraphs'
import type { Run } from '../../board/text/runs'

export interface Item {
  readonly content: FormattedText
  readonly depth: number
}

/** One part of a summary. Markdown, HTML and PDF are all written from these. */
export type Block =
  | { readonly kind: 'heading'; readonly level: number; readonly text: string }
  /** Its own headings go below the level that it is `under`. */
  | { readonly kind: 'text'; readonly content: FormattedText; readonly under: number }
  | { readonly kind: 'list'; readonly items: readonly Item[]; readonly under: number }
  /** The first row is its header. */
  | { readonly kind: 'table'; readonly rows: readonly (readonly FormattedText[])[] }

export const styled = (text: string, format: Omit<Run, 'length'>): FormattedText => ({
  text,
  runs: [{ length: text.length, ...format }],
})

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim()

/** Texts one after the other, each with its formatting. */
export function joined(...parts: readonly (FormattedText | string)[]): FormattedText {
  const texts = parts.map((part) => (typeof part === 'string' ? { text: part } : part))
  const runs = texts.flatMap(({ text, runs }): Run[] => {
    let left = text.length
    const own = (runs ?? []).map((run) => {
      const length = Math.min(run.length, left)
      left -= length
      return { ...run, length }
    })
    return [...own, { length: left }].filter(({ length }) => length > 0)
  })
  const text = texts.map(({ text }) => text.replaceAll('\r', ' ')).join('')
  return { text, runs: texts.some(({ runs }) => runs) ? runs : null }
}

/** A text with remarks at its end. After a list or a block of code they get a line of their own. */
export function withRemarks(
  { text, runs }: FormattedText,
  remarks: readonly (FormattedText | string)[],
): FormattedText {
  const content = { text: text.trimEnd(), runs }
  const gap = runs && paragraphsOf(content).at(-1)?.block ? '\n' : ' '
  return joined(content, ...remarks.flatMap((remark, at) => [at === 0 ? gap : ' ', remark]))
}

export const ASIDE: LetterFormat = { color: 'grey' }

const ITEMS_IN_A_PIECE = 10

/** A long list as several, each of which starts at its top level. */
export function inPieces(block: Block): Block[] {
  if (block.kind !== 'list') return [block]
  const pieces: Item[][] = []
  for (const item of block.items) {
    const piece = pieces.at(-1)
    if (piece && (item.depth > 0 || piece.length < ITEMS_IN_A_PIECE)) piece.push(item)
    else pieces.push([item])
  }
  return pieces.map((items) => ({ ...block, items }))
}
