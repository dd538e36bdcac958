import { shapeAt } from '../core/board/hit-test'
import { toLocal } from '../core/board/placement'
import { formattedText } from '../core/board/text/text-block'
import type { Pointer } from './input/events'
import type { Parts } from './parts'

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
