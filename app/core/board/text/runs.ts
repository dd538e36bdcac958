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

type Formats = Record<string, unknown>
type Growing = Formats & { length: number }

function isWithin(a: Formats, b: Formats): boolean {
  for (const name in a) if (name !== 'length' && a[name] !== b[name]) return false
  return true
}

/** Lays ranges over each other, the last on top. Null for a text with no formatting. */
export function runsFrom(length: number, ranges: readonly FormattedRange[]): Run[] | null {
  const indexOf = new Map([[0, 0]]).set(length, 0)
  for (const { from, to } of ranges) indexOf.set(from, 0).set(to, 0)
  const cuts = Float64Array.from(indexOf.keys()).sort()
  cuts.forEach((cut, index) => indexOf.set(cut, index))
  const formats = Array.from(cuts, (): Formats => ({}))
  for (const { from, to, format } of ranges)
    for (const covered of formats.slice(indexOf.get(from), indexOf.get(to))) Object.assign(covered, format)
  const runs: Growing[] = []
  for (let index = 1; index < cuts.length; index++) {
    const [last, format] = [runs.at(-1), formats[index - 1]]
    const run: Growing = { length: (cuts[index] ?? 0) - (cuts[index - 1] ?? 0) }
    for (const name in format) if (format[name] !== null) run[name] = format[name]
    if (last && isWithin(last, run) && isWithin(run, last)) last.length += run.length
    else runs.push(run)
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
