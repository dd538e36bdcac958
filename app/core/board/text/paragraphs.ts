import type { Run, TextFormat } from './runs'

export type BlockFormat = Pick<TextFormat, 'block' | 'indent' | 'language'>
export type LetterFormat = Omit<TextFormat, keyof BlockFormat>

export interface FormattedText {
  readonly text: string
  readonly runs?: readonly Run[] | null
}

export interface Stretch {
  readonly text: string
  readonly format: LetterFormat
}

/** What stands between two line breaks. */
export interface Paragraph extends BlockFormat {
  /** Where it starts in the text. */
  readonly from: number
  readonly text: string
  readonly stretches: readonly Stretch[]
}

export const MAX_INDENT = 8

export const isListed = ({ block }: BlockFormat): boolean =>
  block === 'bullet' || block === 'number' || block === 'todo' || block === 'done'

/** Its letters are source, which takes no formatting. */
export const isVerbatim = ({ block }: BlockFormat): boolean => block === 'code' || block === 'math'

/**
 * A text's paragraphs. Each takes its block from the first of its letters that has one, its line break included,
 * so it stays a bullet when a colleague who has not yet seen that types at its start.
 */
export function paragraphsOf({ text, runs }: FormattedText): Paragraph[] {
  const begin = (from: number): BlockFormat & { from: number; text: string; stretches: Stretch[] } => ({
    from,
    text: '',
    stretches: [],
  })
  let [current, offset] = [begin(0), 0]
  const paragraphs = [current]
  const all: Run[] = [...(runs ?? []), { length: Infinity }]
  for (const { length, block, indent, language, ...format } of all) {
    for (const piece of text.slice(offset, offset + length).match(/\n|[^\n]+/g) ?? []) {
      offset += piece.length
      if (block && !current.block)
        Object.assign(current, { block }, indent && { indent }, language && { language })
      if (piece === '\n') paragraphs.push((current = begin(offset)))
      else {
        current.text += piece
        const last = current.stretches.at(-1)
        if (!last || !isSameLetters(last.format, format)) current.stretches.push({ text: piece, format })
        else current.stretches.splice(-1, 1, { text: last.text + piece, format })
      }
    }
  }
  return paragraphs
}

export const LETTER_FORMATS = [
  'link',
  'bold',
  'italic',
  'underline',
  'strike',
  'color',
  'highlight',
  'code',
  'math',
] as const satisfies (keyof LetterFormat)[]

const isSameLetters = (a: LetterFormat, b: LetterFormat): boolean =>
  LETTER_FORMATS.every((name) => a[name] === b[name])

/** Splits a list wherever the key changes. */
export function inGroups<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  const groups: [Item, ...Item[]][] = []
  for (const item of items) {
    const last = groups.at(-1)
    if (last && keyOf(last[0]) === keyOf(item)) last.push(item)
    else groups.push([item])
  }
  return groups
}

/** Paragraphs, with the lines of one block of code or one formula together. */
export const blocksOf = (paragraphs: readonly Paragraph[]): [Paragraph, ...Paragraph[]][] =>
  inGroups(paragraphs, (one) => (isVerbatim(one) ? `${one.block} ${one.language ?? ''}` : one))

/** Each paragraph's number in its list, or 0. */
export function numbersOf(paragraphs: readonly BlockFormat[]): number[] {
  /** The latest number at each indent. */
  const counts: number[] = []
  return paragraphs.map(({ block, indent = 0 }) => {
    counts.length = indent + 1
    return (counts[indent] = block === 'number' ? (counts[indent] ?? 0) + 1 : 0)
  })
}
