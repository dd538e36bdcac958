import { diamond } from './diamond'
import { ellipse } from './ellipse'
import { frame } from './frame'
import { image } from './image'
import type { ShapeKind } from './kind'
import { arrow, line } from './line'
import { note } from './note'
import { placeholder } from './placeholder'
import { rectangle } from './rectangle'
import { highlighter, pen } from './stroke'
import { text } from './text'
import { triangle } from './triangle'

const KINDS: ReadonlyMap<string, ShapeKind> = new Map(
  Object.entries({
    pen,
    highlighter,
    rectangle,
    ellipse,
    diamond,
    triangle,
    line,
    arrow,
    text,
    note,
    frame,
    image,
  }),
)

export const kindOf = ({ type }: { readonly type: string }): ShapeKind => KINDS.get(type) ?? placeholder
