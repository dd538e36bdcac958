import { oneOf, separate } from '../document/field'
import { outlineFigures, outlineReach, solidFillOf } from '../drawing/styled-outline'
import type { Box } from '../geometry/bounds'
import { traceCorners, type PathSink } from '../geometry/path'
import { resizedAbout } from '../placement'
import type { Shape } from '../shape'
import { LINE_STYLES, TEXT_STYLES } from '../style'
import { breakText, placeText, widestWord } from '../text/text-block'
import type { ShapeKind } from './kind'
import { CLOSED_TYPES } from './stencil-types'

const PADDING = 5
/** A label's area has room to spare beside its middle lines, and widens this much rather than cut a word. */
const MAX_WIDENING = 1.3

interface ClosedShape extends Pick<ShapeKind, 'name' | 'outline'> {
  /** Where a label fits, in shares of the shape's size. */
  readonly labelArea: Box
  readonly hasCorners: boolean
}

/** An outline through corners that are given in shares of the shape's size. */
export function polygon(...corners: (readonly [number, number])[]): ShapeKind['outline'] {
  return ({ width, height, rounding }: Shape, path: PathSink) => {
    const points = corners.map(([x, y]) => ({ x: x * width, y: y * height }))
    traceCorners(path, points, Math.min(rounding, width / 4, height / 4), true)
  }
}

export const boxOutline = polygon([0, 0], [1, 0], [1, 1], [0, 1])

/** A kind that is an outline with a fill, and grows downwards to fit its label. */
export function closedShape({ name, outline, labelArea, hasCorners }: ClosedShape): ShapeKind {
  return {
    name,
    outline,
    fields: { type: { ...separate(oneOf(CLOSED_TYPES), ''), isRequired: true } },
    isClosed: true,
    body: 'hollow',
    firstSize: { width: 140, height: 100 },
    styles: [
      ...LINE_STYLES,
      'fill',
      'fillStyle',
      ...(hasCorners ? (['rounding'] as const) : []),
      ...TEXT_STYLES,
      'verticalAlign',
    ],
    figures: (shape, look) => outlineFigures(shape, (path) => outline(shape, path), look),
    cover: solidFillOf,
    reach: outlineReach,
    layOut(shape, measure) {
      const inner = (share: number): number => shape.width * Math.min(share, 1) - 2 * PADDING
      // The extra unit keeps the text editor, which rounds, from cutting it.
      const whole = widestWord(shape, measure) + 1
      const widened = whole <= inner(labelArea.width * MAX_WIDENING) ? whole : 0
      const width = Math.max(inner(labelArea.width), widened, shape.fontSize)
      const paragraphs = breakText(shape.text, shape, width, measure)
      const needed = shape.text ? (paragraphs.height + 2 * PADDING) / labelArea.height : 0
      const height = Math.max(shape.height, needed)
      const top = shape.flipY ? 1 - labelArea.y - labelArea.height : labelArea.y
      const middle = shape.flipX ? 1 - labelArea.x - labelArea.width / 2 : labelArea.x + labelArea.width / 2
      const area = {
        x: shape.width * middle - width / 2,
        y: height * top + PADDING,
        width,
        height: height * labelArea.height - 2 * PADDING,
      }
      return {
        label: placeText(paragraphs, area, shape.verticalAlign),
        box: height > shape.height ? resizedAbout(shape, shape.width, height, { x: 0, y: 0 }) : undefined,
      }
    },
  }
}
