import { rangesOf, runsFrom, type Run } from './runs'

/** The formatting of a text that is bold throughout, as a table's header is. */
export function inBold({ text, runs }: { text: string; runs: readonly Run[] | null }): Run[] | null {
  return runsFrom(text.length, [{ from: 0, to: text.length, format: { bold: true } }, ...rangesOf(runs)])
}
