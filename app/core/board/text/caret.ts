import type { Box } from '../geometry/bounds'
import type { Point } from '../geometry/point'
import type { MeasureText } from './fonts'
import type { TextBlock, TextLine } from './lines'
import { graphemesOf } from './wrap'

/** Where across a line the place before an offset is. */
function edgeAt(
  text: string,
  block: TextBlock,
  line: TextLine,
  offset: number,
  measure: MeasureText,
): number {
  const spans = line.format?.spans ?? [{ ...block, ...line, x: 0, format: {} }]
  const span = spans.find(({ from, text }) => offset >= from && offset <= from + text.length)
  if (!span) {
    const spaces = measure(text.slice(line.from + line.text.length, offset), block.font) * block.fontSize
    return line.rtl ? line.x - spaces : line.x + line.width + spaces
  }
  const { from, x, width, rtl, font, emphasis, fontSize, formula } = span
  const before = formula
    ? offset > from
      ? width
      : 0
    : measure(text.slice(from, offset), font, emphasis) * fontSize
  return line.x + x + (rtl ? width - before : before)
}

/** What covers the letters between two offsets, a box for each line, in the shape's own coordinates. */
export function selectionBoxes(
  text: string,
  block: TextBlock,
  start: number,
  end: number,
  measure: MeasureText,
): Box[] {
  const [first = 0, last = 0] = [start, end].map((offset) =>
    Math.max(
      0,
      block.lines.findLastIndex(({ from }) => from <= offset),
    ),
  )
  return block.lines.slice(first, last + 1).map((line, index) => {
    const next = block.lines[first + index + 1]?.from ?? Infinity
    const [a, b] = [Math.max(start, line.from), Math.min(end, next - 1)].map((offset) =>
      edgeAt(text, block, line, offset, measure),
    ) as [number, number]
    return { x: Math.min(a, b), y: line.baseline - line.ascent, width: Math.abs(b - a), height: line.height }
  })
}

/** The place between letters that a point, in the shape's own coordinates, comes just after. */
export function offsetAt(text: string, block: TextBlock, { x, y }: Point, measure: MeasureText): number {
  const line = block.lines.findLast(({ baseline, ascent }) => baseline - ascent <= y) ?? block.lines[0]
  if (!line) return 0
  let [low, high] = [0, line.text.length]
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    if (edgeAt(text, block, line, line.from + middle, measure) <= x === !line.rtl) low = middle
    else high = middle - 1
  }
  return line.from + (graphemesOf(line.text).containing(low)?.index ?? low)
}

export const caretBox = (
  text: string,
  block: TextBlock,
  offset: number,
  measure: MeasureText,
): Box | undefined => selectionBoxes(text, block, offset, offset, measure)[0]
