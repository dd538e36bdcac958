import type { Color } from '../palette'

export const BLOCKS = [
  'heading1',
  'heading2',
  'heading3',
  'bullet',
  'number',
  'todo',
  'done',
  'code',
  'math',
] as const

/** How some letters are formatted. `block`, `indent` and `language` hold for each paragraph that has one of them. */
export interface TextFormat {
  readonly bold?: true
  readonly italic?: true
  readonly underline?: true
  readonly strike?: true
  readonly code?: true
  /** The letters are a formula in LaTeX. */
  readonly math?: true
  readonly color?: Color
  readonly highlight?: Color
  readonly link?: string
  readonly block?: (typeof BLOCKS)[number]
  readonly indent?: number
  /** Of a code block. */
  readonly language?: string
}

/** Null takes a format away. */
export type FormatChange = { readonly [Name in keyof TextFormat]?: TextFormat[Name] | null }

/** A stretch of text in one format. A text's runs follow each other from its start. */
export interface Run extends TextFormat {
  readonly length: number
}

export interface FormattedRange {
  readonly from: number
  readonly to: number
  readonly format: FormatChange
}

function isSameFormat(a: Record<string, unknown>, b: Record<string, unknown>): boolean {
  return Object.keys({ ...a, ...b }).every((name) => name === 'length' || a[name] === b[name])
}

/** Lays ranges over each other, the last on top. Null for a text with no formatting. */
export function runsFrom(length: number, ranges: readonly FormattedRange[]): Run[] | null {
  const cuts = [...new Set([0, length, ...ranges.flatMap(({ from, to }) => [from, to])])].sort(
    (a, b) => a - b,
  )
  const indexOf = new Map(cuts.map((cut, index) => [cut, index]))
  const formats = cuts.slice(1).map((): Record<string, unknown> => ({}))
  for (const { from, to, format } of ranges)
    for (const covered of formats.slice(indexOf.get(from), indexOf.get(to))) Object.assign(covered, format)
  const runs: { length: number }[] = []
  for (const [index, withNulls] of formats.entries()) {
    const format = Object.fromEntries(Object.entries(withNulls).filter(([, value]) => value !== null))
    const [last, size] = [runs.at(-1), (cuts[index + 1] ?? 0) - (cuts[index] ?? 0)]
    if (last && isSameFormat(last, format)) last.length += size
    else runs.push({ length: size, ...format })
  }
  return runs.some((run) => Object.keys(run).length > 1) ? runs : null
}

/** The runs that have a format, by their offsets. */
export function rangesOf(runs: readonly Run[] | null): FormattedRange[] {
  let to = 0
  return (runs ?? []).flatMap(({ length, ...format }) => {
    to += length
    return Object.keys(format).length > 0 ? { from: to - length, to, format } : []
  })
}
