import type { Shape } from '../../board/shape'
import { rangesOf, type TextFormat } from '../../board/text/runs'

const MARKERS: Partial<Record<NonNullable<TextFormat['block']>, string>> = {
  bullet: '• ',
  todo: '☐ ',
  done: '☑ ',
}

/** What stands before each paragraph where a format has no lists: its indent, and its bullet, number or box. */
export function markersOf({ text, runs }: Pick<Shape, 'text' | 'runs'>): string[] {
  const ranges = rangesOf(runs)
  /** The latest number at each indent. */
  const counts: number[] = []
  let start = 0
  return text.split('\n').map((paragraph) => {
    const format = ranges.find(({ from, to }) => from <= start && start < to)?.format
    const [block, indent] = [format?.block, format?.indent ?? 0]
    start += paragraph.length + 1
    counts.length = indent + 1
    counts[indent] = block === 'number' ? (counts[indent] ?? 0) + 1 : 0
    return (
      '  '.repeat(indent) + (block === 'number' ? `${counts[indent]}. ` : ((block && MARKERS[block]) ?? ''))
    )
  })
}

/** A shape's words for a format that has no formatting, with its lists spelled out. */
export function plainTextOf(shape: Pick<Shape, 'text' | 'runs'>): string {
  if (!shape.runs) return shape.text
  const markers = markersOf(shape)
  return shape.text
    .split('\n')
    .map((paragraph, at) => markers[at] + paragraph)
    .join('\n')
}
