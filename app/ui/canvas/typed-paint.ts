import { atom, onMount, type ReadableAtom } from 'nanostores'
import type { Board } from '../../core/board/board'
import { textPaintOf } from '../../core/board/drawing/appearance'
import { readableOn, type Backdrop, type Theme } from '../../core/board/palette'
import { compareDepth, type Shape } from '../../core/board/shape'
import { backdropsAmong } from '../../render/picture-tones'

/** CSS values. A field has one colour, so a text that lies across light and dark gets a halo. */
interface TypedPaint {
  readonly color: string
  readonly halo: string
  readonly backdrop: Backdrop
}

/** How a text that is being typed can be read on what is under it, as that changes. */
export function typedPaint(board: Board, shape: Shape, theme: Theme): ReadableAtom<TypedPaint> {
  function paint(): TypedPaint {
    const stored = board.get(shape.id)
    const under = board
      .within(shape)
      .filter((other) => !stored || (other !== stored && compareDepth(other, stored) < 0))
    const coats = backdropsAmong(under, theme).coatsOf(shape)
    const colors = coats.map((coat) => textPaintOf(shape, coat.theme, coat.ground))
    const color = colors.at(-1) ?? textPaintOf(shape, theme)
    const glow = `0 0 2px ${readableOn(color)}`
    return {
      color,
      backdrop: coats.at(-1) ?? { theme },
      halo: new Set(colors).size > 1 ? Array(4).fill(glow).join() : 'none',
    }
  }

  const store = atom(paint())
  onMount(store, () => board.onChange((_, isLocal) => isLocal || store.set(paint())))
  return store
}
