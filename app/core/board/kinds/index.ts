import { cell, column, table, topic } from './arranged'
import { diamond } from './diamond'
import { ellipse } from './ellipse'
import { frame } from './frame'
import { image } from './image'
import type { ShapeKind } from './kind'
import { arrow, line } from './line'
import { note } from './note'
import { pin } from './pin'
import { placeholder } from './placeholder'
import { rectangle } from './rectangle'
import { icon, STENCILS } from './stencil'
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
    ...STENCILS,
    line,
    arrow,
    text,
    note,
    frame,
    image,
    icon,
    pin,
    table,
    cell,
    column,
    topic,
  }),
)

export const kindOf = ({ type }: { readonly type: string }): ShapeKind => KINDS.get(type) ?? placeholder

export const ALL_KINDS: readonly ShapeKind[] = [...KINDS.values(), placeholder]

export const isKnownType = (type: unknown): boolean => typeof type === 'string' && KINDS.has(type)

export const TYPES: readonly string[] = [...KINDS.keys()]

export const isContainer = (shape: { readonly type: string }): boolean => !!kindOf(shape).container
export const isFrame = (shape: { readonly type: string }): boolean => !!kindOf(shape).container?.isFrame
export const isStack = (shape: { readonly type: string }): boolean => !!kindOf(shape).container?.isStack
export const isTopic = (shape: { readonly type: string }): boolean => !!kindOf(shape).container?.isTree
export const isNote = (shape: { readonly type: string }): boolean => !!kindOf(shape).isNote
