import * as v from 'valibot'
import type { Board } from '../core/board/board'
import { TYPES } from '../core/board/kinds'
import { DEFAULT_STYLE, pickStyle, STYLE_KEYS, type Style } from '../core/board/style'
import type { StyleMemory } from './styles'

/** Reads the styles that a browser has remembered. Each goes through the same checks as a stored shape. */
export function storedStyles(board: Pick<Board, 'preview'>): v.GenericSchema<unknown, StyleMemory> {
  function checked(style: Record<string, unknown>): Partial<Style> {
    const keys = STYLE_KEYS.filter((key) => key in style)
    return pickStyle(board.preview({ type: 'rectangle', ...pickStyle(style, keys) }) ?? DEFAULT_STYLE, keys)
  }

  const OneStyle = v.pipe(v.record(v.string(), v.unknown()), v.transform(checked))
  const ByKind = v.record(v.string(), OneStyle)
  // The first release kept one style for all tools, and a few exceptions.
  const Shared = v.pipe(
    v.object({ shared: OneStyle, own: ByKind }),
    v.transform(({ shared, own }) =>
      Object.fromEntries(TYPES.map((type) => [type, { ...shared, ...own[type] }])),
    ),
  )
  return v.union([Shared, ByKind])
}
