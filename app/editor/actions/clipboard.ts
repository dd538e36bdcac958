import { centerOf } from '../../core/board/geometry/bounds'
import { add, ORIGIN, subtract, type Point } from '../../core/board/geometry/point'
import { safeLink } from '../../core/board/link'
import { extentOfAll } from '../../core/board/placement'
import type { FormattedText } from '../../core/board/text/paragraphs'
import { LIMITS, type Shape } from '../../core/board/shape'
import { t } from '../../core/language/translate'
import type { Parts } from '../parts'
import { addBeside, newShape, toCopy } from './add'
import { offsetBeside } from '../../core/board/beside'
import { readShapes } from './copied-shapes'
import { writeShapes } from './write-shapes'

/** Pasted prose wraps at this many ems. */
const TEXT_EMS = 32

/** The selection as text for the clipboard, or null if there is none. */
export function copySelection({ board, selection }: Pick<Parts, 'board' | 'selection'>): string | null {
  const shapes = toCopy(board, selection.now.shapes)
  return shapes.length > 0 ? writeShapes(shapes) : null
}

/** The move that centres shapes on a point. */
export function offsetTo(at: Point, shapes: readonly Shape[]): Point {
  const extent = extentOfAll(shapes)
  return extent ? subtract(at, centerOf(extent)) : at
}

/** Adds what `copySelection` made, on this board or another, centred on a point. Returns the shapes as copied. */
export function pasteShapes(
  parts: Pick<Parts, 'board' | 'selection' | 'view'>,
  text: string,
  at: Point,
): readonly Shape[] {
  const shapes = readShapes(text)
  if (shapes.length > 0) addBeside(parts, shapes, offsetTo(at, shapes))
  return shapes
}

export function pasteText(
  parts: Pick<Parts, 'board' | 'selection' | 'styles' | 'author'>,
  pasted: string,
  at: Point,
  formatted?: FormattedText,
): void {
  const text = formatted?.text ?? pasted.replace(/\r\n?/g, '\n').replaceAll('\t', '    ').trim()
  if (text.length > LIMITS.textLength) {
    throw new Error(
      t('A text can hold {limit, number} characters, and this has more. Paste it in parts.', {
        limit: LIMITS.textLength,
      }),
    )
  }
  const shape = {
    ...newShape(parts, 'text'),
    ...formatted,
    text,
    link: /\s/.test(text) ? null : safeLink(text),
  }
  const unbroken = parts.board.preview(shape)
  if (!text || !unbroken) return
  const width = Math.min(unbroken.width, unbroken.fontSize * TEXT_EMS)
  const placed = {
    ...shape,
    width,
    wraps: width < unbroken.width,
    x: at.x - width / 2,
    y: at.y - unbroken.height / 2,
  }
  const corner = add(placed, offsetBeside(parts.board, [parts.board.preview(placed) ?? unbroken], ORIGIN))
  parts.selection.setIds(parts.board.edit((edit) => edit.add([{ ...placed, ...corner }])))
}
