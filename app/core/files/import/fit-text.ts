import type { Board } from '../../board/board'
import type { Shape, ShapeInput } from '../../board/shape'
import { wordsOf } from '../../board/text/wrap'

const SHRINK_STEPS = [1, 0.96, 0.92, 0.88, 0.84, 0.8]
/** Text that runs over by this share of its width is not noticed. */
const SLACK = 0.03

type Measuring = Pick<Board, 'preview' | 'measure'>

function fits(drawn: Shape, { width = 0, height = 0 }: ShapeInput, board: Measuring): boolean {
  if (drawn.width > width * (1 + SLACK) || drawn.height > height + drawn.fontSize / 3) return false
  const { label, text, font, fontSize } = drawn
  if (!label?.wraps) return true
  const words = text.split('\n').flatMap(wordsOf)
  return words.every((word) => board.measure(word.trimEnd(), font) * fontSize <= label.width)
}

/** Shrinks text that was laid out in another font, where it would outgrow its box or break within a word. */
export function fitText<Input extends ShapeInput>(shape: Input, board: Measuring): Input {
  const { text, fontSize, lineHeight } = shape
  if (!text || !fontSize || !lineHeight || shape.points) return shape
  for (const step of SHRINK_STEPS) {
    const shrunk = { ...shape, fontSize: fontSize * step, lineHeight: lineHeight / step }
    const drawn = board.preview(shrunk)
    if (drawn && fits(drawn, shape, board)) return shrunk
  }
  return shape
}
