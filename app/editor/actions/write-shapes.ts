import { base64 } from '@scure/base'
import { encode } from 'lib0/encoding'
import { recordOf } from '../../core/board/document/record'
import { asChosen } from '../../core/board/placement'
import type { NamedInput } from '../../core/board/shape'
import { writeValue } from '../../core/yjs/write-value'
import { PREFIX } from './copied-shapes'

/** Shapes as text, for the clipboard or a library. `readShapes` reverses it. */
export function writeShapes(shapes: readonly NamedInput[]): string {
  const entries = shapes.map((shape) => ({ id: shape.id, record: recordOf(asChosen(shape)) }))
  return PREFIX + base64.encode(encode((encoder) => writeValue(encoder, entries)))
}
