import type { Board } from '../../board/board'
import type { Shape, ShapeInput } from '../../board/shape'
import { DEFAULT_STYLE } from '../../board/style'
import { ALIGNMENT_SHARE, widestWord } from '../../board/text/text-block'
import { startsRightToLeft } from '../../board/text/wrap'
import type { FileShape } from '../drawing'

const SHRINK_STEPS = [1, 0.96, 0.92, 0.88, 0.84, 0.8]
const FURTHER_STEPS = [0.76, 0.7, 0.62, 0.54, 0.46]
/** Text that runs over by this share of its width is not noticed. */
const SLACK = 0.03

type Measuring = Pick<Board, 'preview' | 'measure'>

function fits(drawn: Shape, { width = 0, height = 0 }: ShapeInput, board: Measuring): boolean {
  // Only a bare text may run over. Any other shape that is wider has grown for a word.
  if (drawn.width > width * (drawn.chosen ? 1 : 1 + SLACK) || drawn.height > height + drawn.fontSize / 3)
    return false
  return !drawn.label?.wraps || widestWord(drawn, board.measure) <= drawn.label.width
}

function shrunkUntil(shape: ShapeInput, board: Measuring, isGood: (drawn: Shape) => boolean): ShapeInput {
  const { text, fontSize, lineHeight } = shape
  if (!text || !fontSize || !lineHeight) return shape
  for (const step of SHRINK_STEPS) {
    const shrunk = { ...shape, fontSize: fontSize * step, lineHeight: lineHeight / step }
    const drawn = board.preview(shrunk)
    if (drawn && isGood(drawn)) return shrunk
  }
  return shape
}

/** Here the lines close up too. */
function shrunkToFit(shape: ShapeInput, board: Measuring, isGood: (drawn: Shape) => boolean): ShapeInput {
  let shrunk = shape
  for (const step of [...SHRINK_STEPS, ...FURTHER_STEPS]) {
    shrunk = { ...shape, fontSize: (shape.fontSize ?? DEFAULT_STYLE.fontSize) * step }
    const drawn = board.preview(shrunk)
    if (!drawn || isGood(drawn)) break
  }
  return shrunk
}

/** An arrow's label has no box to wrap in, so its breaks are written into it unless they come by themselves. */
function wrappedAs(wrapped: string, arrow: ShapeInput, board: Measuring): ShapeInput {
  const wanted = wrapped.split('\n').map((line) => line.trim())
  const isAsWanted = (drawn: Shape | null): boolean =>
    !!drawn?.label?.lines.every(({ text }, at) => text.trim() === wanted[at])
  return isAsWanted(board.preview(arrow))
    ? arrow
    : shrunkUntil({ ...arrow, text: wrapped }, board, isAsWanted)
}

/** Right-to-left text that has changed its width is moved, so that the edge it is aligned to stays put. */
function atItsEdge(shape: ShapeInput, board: Measuring): ShapeInput {
  const { x = 0, width = 0, text = '', angle } = shape
  const drawn = !angle && width > 0 && startsRightToLeft(text) && board.preview(shape)
  if (!drawn) return shape
  const edge = 1 - ALIGNMENT_SHARE[drawn.align]
  return { ...shape, x: x + (x + width * edge) - (drawn.x + drawn.width * edge) }
}

/** Shrinks text that was laid out in another font, where it would outgrow its box or break elsewhere. */
export function fitText(read: FileShape, board: Measuring): FileShape {
  if (!read.text && !('keepsSize' in read || 'wrappedText' in read)) return read
  const { wrappedText, keepsSize, ...shape } = read
  if (wrappedText) return { ...wrappedAs(wrappedText, shape, board), id: shape.id }
  if (!shape.text || shape.points) return shape
  const isGood = (drawn: Shape): boolean => fits(drawn, shape, board)
  const fitted = keepsSize ? shrunkToFit(shape, board, isGood) : shrunkUntil(shape, board, isGood)
  return { ...atItsEdge(fitted, board), id: shape.id }
}
