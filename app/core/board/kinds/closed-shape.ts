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
/** A shape grows for a word of up to this many ems, and beyond that its text shrinks, as far as `MIN_SHRINK`. */
const MAX_WORD_EMS = 24
const MIN_SHRINK = 0.6
const FIRST_SIZE = { width: 140, height: 100 }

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

/** A kind that is an outline with a fill, and grows to fit its label. */
export function closedShape({ name, outline, labelArea, hasCorners }: ClosedShape): ShapeKind {
  return {
    name,
    outline,
    fields: { type: { ...separate(oneOf(CLOSED_TYPES), ''), isRequired: true } },
    isClosed: true,
    body: 'hollow',
    firstSize: FIRST_SIZE,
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
      // Small text has a small margin, so that a chart that is scaled down breaks its lines as before.
      const padding = Math.min(PADDING, shape.fontSize / 4)
      const widestShare = Math.min(labelArea.width * MAX_WIDENING, 1)
      const word = widestWord(shape, measure)
      const room = Math.max(shape.width * widestShare - 2 * padding, shape.fontSize * MAX_WORD_EMS)
      // What is longer still, such as a web address, is no word, and is cut at the widest that a word may be.
      const shrink = word * MIN_SHRINK > room ? 1 : Math.min(1, room / word)
      // The little extra keeps the text editor, which rounds, from cutting it.
      const whole = Math.min(word, room) + padding / 5
      const outer = word > 0 ? Math.max(shape.width, (whole + 2 * padding) / widestShare) : shape.width
      const width = Math.max(outer * labelArea.width - 2 * padding, whole, shape.fontSize)
      const style = shrink < 1 ? { ...shape, fontSize: shape.fontSize * shrink } : shape
      const paragraphs = breakText(shape.text, style, width, measure)
      const needed = shape.text ? (paragraphs.height + 2 * padding) / labelArea.height : 0
      // It grows in proportion, but a narrow shape does not become a tower.
      const growth = Math.min(outer / (shape.width || 1), 2)
      const inProportion = Math.min(shape.height * growth, (outer * FIRST_SIZE.height) / FIRST_SIZE.width)
      const height = Math.max(shape.height, needed, inProportion)
      const top = shape.flipY ? 1 - labelArea.y - labelArea.height : labelArea.y
      const middle = shape.flipX ? 1 - labelArea.x - labelArea.width / 2 : labelArea.x + labelArea.width / 2
      const area = {
        x: outer * middle - width / 2,
        y: height * top + padding,
        width,
        height: height * labelArea.height - 2 * padding,
      }
      return {
        label: placeText(paragraphs, area, shape.verticalAlign),
        box:
          height > shape.height || outer > shape.width
            ? resizedAbout(shape, outer, height, { x: 0, y: 0 })
            : undefined,
      }
    },
  }
}
