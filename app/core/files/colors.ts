import { colord, extend } from 'colord'
import names from 'colord/plugins/names'
import type { Color } from '../board/palette'

extend([names])

/** Any CSS colour, as it is in the light theme. One that is not valid comes out black, as it does on a canvas. */
export function colorFrom(css: string): Color {
  if (/^#[\da-f]{6}$/.test(css)) return css
  const light = (/^\s*light-dark\((\w+\([^)]*\)|[^,]*),/.exec(css)?.[1] ?? css).trim()
  if (['', 'transparent', 'none', 'inherit', 'initial'].includes(light)) return 'none'
  const color = colord(light)
  return color.alpha() === 0 ? 'none' : color.toHex()
}
