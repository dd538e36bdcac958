import { equalityDeep } from 'lib0/function'
import { union, type Bounds } from '../core/board/geometry/bounds'
import { kindOf } from '../core/board/kinds'
import type { Shape } from '../core/board/shape'
import type { TextLine } from '../core/board/text/lines'

/** Where letters are in the text does not show. */
const looksAlike = (line: TextLine, other?: TextLine): boolean =>
  line.text === other?.text &&
  line.x === other.x &&
  line.baseline === other.baseline &&
  line.format?.block === other.format?.block &&
  equalityDeep(line.format?.item, other.format?.item) &&
  !line.format?.spans.some(({ text, width, format }, at) => {
    const span = other.format?.spans[at]
    return text !== span?.text || width !== span.width || !equalityDeep(format, span.format)
  })

const linesOnlyIn = (some: readonly TextLine[], others: readonly TextLine[]): TextLine[] =>
  some.filter((line, at) => !looksAlike(line, others[at]))

/**
 * The areas to paint again when only a shape's words have changed, or undefined if that is all of it. The words of
 * the shape that `isEdited` are not in the tiles.
 */
export function retypedAreas(before: Shape, after: Shape, isEdited: boolean): Bounds[] | undefined {
  const { text, runs, letters, label } = after
  // A line leaves a gap for its words.
  if (after.points || !equalityDeep({ ...before, text, runs, letters, label }, after)) return undefined
  if (isEdited) return []
  if (!kindOf(after).isBareText || after.angle || !label || !before.label) return undefined
  const [was, is] = [before.label.lines, label.lines]
  const areas = [...linesOnlyIn(was, is), ...linesOnlyIn(is, was)].map(({ baseline, height }) => {
    const [y, reach] = [after.y + baseline, height + label.fontSize]
    return { minX: after.minX, maxX: after.maxX, minY: y - reach, maxY: y + reach }
  })
  return areas.length > 0 ? [areas.reduce(union)] : undefined
}
