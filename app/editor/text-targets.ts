import { shapeAt } from '../core/board/hit-test'
import type { Point } from '../core/board/geometry/point'
import { toLocal } from '../core/board/placement'
import type { Shape } from '../core/board/shape'
import { offsetAt } from '../core/board/text/caret'
import { formattedText } from '../core/board/text/text-block'
import type { Pointer } from './input/events'
import type { Parts } from './parts'

/** A text of up to this many characters opens with all of it selected, to be typed over. */
const MAX_TYPED_OVER = 500

/** Opens a text that was clicked. In a long one the caret goes to that spot, so that the place is kept. */
export function openTextAt({ board, text }: Pick<Parts, 'board' | 'text'>, shape: Shape, point: Point): void {
  if (!shape.label || shape.text.length <= MAX_TYPED_OVER) return text.start(shape)
  const offset = offsetAt(shape.text, shape.label, toLocal(shape, point), board.measure)
  text.start(shape, { start: offset, end: offset })
}

/** What a click does where a text has a link, or a check box that this person may tick. */
export function textActionAt(
  { board, editable, events }: Pick<Parts, 'board' | 'editable' | 'events'>,
  { point, shift, isDouble }: Pointer,
): (() => unknown) | undefined {
  const shape = shapeAt(board, point, 0)
  const formatted = shape?.runs && formattedText()
  if (!formatted || !shape.label || shift) return undefined
  const target = formatted.targetAt(shape.label, toLocal(shape, point))
  if (target?.kind === 'link') return () => isDouble || events.emit('link', target.link)
  const tick =
    target?.kind === 'box' &&
    editable.get() &&
    board.mayType(shape) &&
    formatted.tickChange(shape, target.from)
  return tick ? () => board.edit((edit) => edit.format(shape.id, tick)) : undefined
}
