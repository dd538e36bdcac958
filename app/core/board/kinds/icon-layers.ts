import type { PathSink } from '../geometry/path'
import { clamp } from '../geometry/point'

/** An icon's longer side, in its own units. */
export const ICON_UNITS = 1000
/** How far a curve's handles may lie outside an icon, and how thick a line may be. */
export const ICON_SLACK = 150

export type Step = readonly [letter: 'M' | 'L' | 'C' | 'Z', ...values: number[]]

export interface IconLayer {
  /** A hex colour, `none`, or `ink` for the shape's own colour. */
  readonly fill: string
  readonly stroke: string
  readonly width: number
  readonly steps: readonly Step[]
}

const PAINT = '(none|ink|#[\\da-f]{6}|#[\\da-f]{8})'
const LAYER = new RegExp(`^${PAINT} ${PAINT} (\\d{1,4}) (M[MLCZ\\d -]*)$`)
const VALUE_COUNTS: Readonly<Record<string, number>> = { M: 2, L: 2, C: 6, Z: 0 }

export function writeLayers(layers: readonly IconLayer[]): string {
  const dataOf = (steps: readonly Step[]): string =>
    steps.map(([letter, ...values]) => letter + values.join(' ')).join('')
  return layers
    .map(({ fill, stroke, width, steps }) => `${fill} ${stroke} ${width} ${dataOf(steps)}`)
    .join('\n')
}

/** Any editor can write these, so a line that is not sound is left out, and no point lies far outside the icon. */
export function readLayers(text: string, size: { width: number; height: number }): IconLayer[] {
  return text.split('\n').flatMap((line) => {
    const [, fill = '', stroke = '', width, data] = LAYER.exec(line) ?? []
    const steps = data?.match(/[MLCZ][^MLCZ]*/g)?.map((step): Step => {
      const values = (step.match(/-?\d+/g) ?? []).map((value, at) =>
        clamp(Number(value), -ICON_SLACK, (at % 2 ? size.height : size.width) + ICON_SLACK),
      )
      return [step[0] as Step[0], ...values]
    })
    if (!steps?.every(([letter, ...values]) => values.length === VALUE_COUNTS[letter])) return []
    return { fill, stroke, width: Math.min(Number(width), ICON_SLACK), steps }
  })
}

export function traceSteps(steps: readonly Step[], path: PathSink, scale = 1, left = 0, top = 0): void {
  for (const [letter, a = 0, b = 0, c = 0, d = 0, e = 0, f = 0] of steps) {
    const [x, y] = [left + a * scale, top + b * scale]
    if (letter === 'M') path.moveTo(x, y)
    else if (letter === 'L') path.lineTo(x, y)
    else if (letter === 'Z') path.closePath()
    else path.bezierCurveTo(x, y, left + c * scale, top + d * scale, left + e * scale, top + f * scale)
  }
}
