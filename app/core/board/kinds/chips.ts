import { filled, type Figure } from '../drawing/figure'
import { boundsOfBox, cornersOf } from '../geometry/bounds'
import { traceCorners } from '../geometry/path'
import { COLOR_NAMES, paintOf } from '../palette'
import type { Shape } from '../shape'
import type { MeasureText } from '../text/fonts'
import { placeOneLine, type TextLine, type TextStyle } from '../text/text-block'

/** In ems of a note's small print. */
const CHIP = { padding: 0.6, height: 1.6, pitch: 1.9 }

/** A tag has the same colour on every note and every board. */
export const colourOfTag = (tag: string): string =>
  COLOR_NAMES[2 + ([...tag].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 997, 0) % 8)] ?? ''

/** A note's tags and then its person, in rows from the origin, and the height that those take. */
export function flowChips(
  { tags, person }: Shape,
  style: TextStyle,
  width: number,
  measure: MeasureText,
): { lines: TextLine[]; height: number } {
  const [padding, pitch] = [CHIP.padding * style.fontSize, CHIP.pitch * style.fontSize]
  let [x, y] = [Infinity, -pitch]
  const area = { x: padding, y: 0, width: width - 2 * padding, height: pitch }
  const lines = [...tags, ...(person ? [`@${person}`] : [])].flatMap((words) =>
    placeOneLine(words, style, area, measure).lines.map((line) => {
      if (x + line.width > area.width) [x, y] = [0, y + pitch]
      const placed = { ...line, x: x + padding, baseline: line.baseline + y }
      x += line.width + 2.5 * padding
      return placed
    }),
  )
  return { lines, height: y + pitch }
}

/** The pills behind the lines of small print that follow a note's byline. */
export function chipFigures({ caption, tags }: Shape): Figure[] {
  const em = caption?.fontSize ?? 0
  return (caption?.lines.slice(1) ?? []).map(({ x, baseline, width }, index) => {
    const [padding, height, tag] = [CHIP.padding * em, CHIP.height * em, tags[index]]
    const box = { x: x - padding, y: baseline - 1.15 * em, width: width + 2 * padding, height }
    const colour = tag ? colourOfTag(tag) : 'white'
    return {
      ...filled(
        (path) => traceCorners(path, cornersOf(boundsOfBox(box)), em, true),
        paintOf(colour, 'fill', 'light'),
      ),
      stroke: '#00000024',
      strokeWidth: em / 14,
    }
  })
}
