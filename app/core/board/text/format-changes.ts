import {
  LETTER_FORMATS,
  paragraphsOf,
  type BlockFormat,
  type FormattedText,
  type Paragraph,
} from './paragraphs'
import type { FormatChange, FormattedRange, Run } from './runs'

/** Gives a whole paragraph a block, its line break included. */
export function blockChange({ from, text }: Paragraph, length: number, to: BlockFormat): FormattedRange {
  const format = { block: to.block ?? null, indent: to.indent ?? null, language: to.language ?? null }
  return { from, to: Math.min(from + text.length + 1, length), format }
}

/** Ticks or unticks the check box of the paragraph that starts at an offset. */
export function tickChange(content: FormattedText, from: number): FormattedRange | null {
  const item = paragraphsOf(content).find((paragraph) => paragraph.from === from)
  const block = item?.block === 'todo' ? 'done' : item?.block === 'done' ? 'todo' : null
  return item && block ? blockChange(item, content.text.length, { ...item, block }) : null
}

function letterChanges({ text, runs }: FormattedText, wanted: readonly Run[]): FormattedRange[] {
  const rest: Run = { length: Infinity }
  const changes: FormattedRange[] = []
  let [has, hasEnd, wantsEnd] = [0, runs?.[0]?.length ?? Infinity, wanted[0]?.length ?? Infinity]
  for (let [from, wants] = [0, 0]; from < text.length;) {
    const [present, target] = [runs?.[has] ?? rest, wanted[wants] ?? rest]
    const to = Math.min(hasEnd, wantsEnd, text.length)
    const names = LETTER_FORMATS.filter((name) => present[name] !== target[name])
    const format: FormatChange = Object.fromEntries(names.map((name) => [name, target[name] ?? null]))
    const last = changes.at(-1)
    const goesOn = last?.to === from && JSON.stringify(last.format) === JSON.stringify(format)
    if (goesOn) changes[changes.length - 1] = { ...last, to }
    else if (names.length > 0) changes.push({ from, to, format })
    if (to === hasEnd) hasEnd += (runs?.[++has] ?? rest).length
    if (to === wantsEnd) wantsEnd += (wanted[++wants] ?? rest).length
    from = to
  }
  return changes
}

/**
 * The least that has to be written to give a text other formatting. What is already right is left alone, so that
 * it cannot beat a colleague's change to it.
 */
export function formatChanges(content: FormattedText, wanted: readonly Run[] | null): FormattedRange[] {
  const { text } = content
  const present = paragraphsOf(content)
  const blocks = paragraphsOf({ text, runs: wanted }).flatMap((target, at) => {
    const { block, indent, language } = present[at] ?? {}
    const isRight = block === target.block && indent === target.indent && language === target.language
    return isRight ? [] : blockChange(target, text.length, target)
  })
  return [...blocks, ...letterChanges(content, wanted ?? [])]
}
