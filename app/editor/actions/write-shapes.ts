import { base64 } from '@scure/base'
import { encodeAny } from 'lib0/buffer'
import { recordOf } from '../../core/board/document/record'
import { asChosen } from '../../core/board/placement'
import type { NamedInput } from '../../core/board/shape'
import { PREFIX } from './copied-shapes'

/** Shapes as text, for the clipboard or a library. `readShapes` reverses it. */
export function writeShapes(shapes: readonly NamedInput[]): string {
  return (
    PREFIX +
    base64.encode(encodeAny(shapes.map((shape) => ({ id: shape.id, record: recordOf(asChosen(shape)) }))))
  )
}
