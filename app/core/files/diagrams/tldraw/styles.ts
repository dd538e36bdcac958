import type { ClosedType } from '../../../board/kinds/stencil-types'
import { paintOf, type Color } from '../../../board/palette'
import type { Alignment, Font, Head, Style } from '../../../board/style'
import { table } from '../lenient'

const COLORS = table<Color>({
  ...{ black: 'black', white: 'white', grey: 'grey', gray: 'grey', lightGray: '#c6cbd1' },
  ...{ red: 'red', orange: 'orange', yellow: 'yellow', green: 'green', cyan: 'teal', blue: 'blue' },
  ...{ indigo: '#4263eb', violet: 'violet', 'light-violet': 'pink', 'light-blue': '#4ba1f1' },
  ...{ 'light-green': '#4cb05e', 'light-red': '#f87777' },
})
/** The palette's colour for those that have no pale shade of their own. */
const PALE = table<Color>({
  ...{ lightGray: 'grey', indigo: 'blue', 'light-blue': 'blue', 'light-green': 'green', 'light-red': 'red' },
})
const FONTS = table<Font>({ sans: 'sans', serif: 'serif', erif: 'serif', mono: 'mono' })
const ALIGNMENTS = table<Alignment>({ start: 'start', justify: 'start', end: 'end' })
const HEADS = table<Head>({
  ...{ arrow: 'arrow', triangle: 'triangle-outline', inverted: 'many', dot: 'circle-outline' },
  ...{ square: 'diamond-outline', diamond: 'diamond-outline', bar: 'bar', pipe: 'bar' },
})

/** Our nearest kind, and the quarter turns that make it point their way. */
export const GEOS = table<readonly [ClosedType, number?]>({
  ...{ rectangle: ['rectangle'], ellipse: ['ellipse'], triangle: ['triangle'], diamond: ['diamond'] },
  ...{ cloud: ['cloud'], star: ['star'], oval: ['pill'], trapezoid: ['trapezoid'], hexagon: ['hexagon'] },
  ...{ rhombus: ['parallelogram'], 'rhombus-2': ['parallelogram'], 'arrow-right': ['block-arrow'] },
  ...{ 'arrow-down': ['block-arrow', 1], 'arrow-left': ['block-arrow'], 'arrow-up': ['block-arrow', 3] },
})

export const colorOf = (name: string): Color => COLORS.get(name) ?? 'black'
export const paleOf = (name: string): Color => PALE.get(name) ?? colorOf(name)
export const noteColorOf = (name: string): Color => (colorOf(name) === 'black' ? 'yellow' : paleOf(name))
export const fontOf = (name: string): Font => FONTS.get(name) ?? 'hand'
export const headOf = (name?: string): Head => HEADS.get(name) ?? 'none'
export const alignmentOf = (name: string): Alignment =>
  ALIGNMENTS.get(name.replace('-legacy', '')) ?? 'center'
export const dashOf = (name: string): Style['dash'] =>
  name === 'dashed' || name === 'dotted' ? name : 'solid'

export function fillOf(fill: string, color: string): Partial<Style> {
  if (fill === 'semi') return { fill: 'white' }
  if (fill === 'solid') return { fill: paleOf(color) }
  if (fill === 'none') return {}
  const strong = paintOf(colorOf(color), 'ink', 'light') ?? 'none'
  return { fill: strong, fillStyle: fill === 'pattern' ? 'hachure' : 'solid' }
}
