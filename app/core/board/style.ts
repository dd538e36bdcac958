import type { Color } from './palette'

export const FILL_STYLES = ['solid', 'hachure', 'cross-hatch', 'zigzag'] as const
export const DASHES = ['solid', 'dashed', 'dotted'] as const
export const FONTS = ['sans', 'hand', 'serif', 'mono'] as const
export const ALIGNMENTS = ['start', 'center', 'end'] as const
export const ROUTES = ['straight', 'curved', 'elbow'] as const
export const HEADS = [
  'none',
  'arrow',
  'triangle',
  'triangle-outline',
  'circle',
  'circle-outline',
  'diamond',
  'diamond-outline',
  'bar',
  'one',
  'many',
  'one-or-many',
  'exactly-one',
  'zero-or-one',
  'zero-or-many',
] as const

export type Font = (typeof FONTS)[number]
export type Alignment = (typeof ALIGNMENTS)[number]
export type Head = (typeof HEADS)[number]

export interface Style {
  readonly stroke: Color
  readonly fill: Color
  readonly fillStyle: (typeof FILL_STYLES)[number]
  readonly strokeWidth: number
  readonly dash: (typeof DASHES)[number]
  /** From 0 to 1. */
  readonly opacity: number
  /** The corner radius. */
  readonly rounding: number
  /** 0 is clean; 1 and 2 are hand-drawn. */
  readonly roughness: number
  /** A pen stroke ignores pressure. */
  readonly fixedWidth: boolean
  readonly font: Font
  readonly fontSize: number
  /** A multiple of the font size. */
  readonly lineHeight: number
  /** `start` is the left for a left-to-right paragraph. */
  readonly align: Alignment
  readonly verticalAlign: Alignment
  /** `none` takes the stroke's colour. */
  readonly textColor: Color
  readonly route: (typeof ROUTES)[number]
  readonly startHead: Head
  readonly endHead: Head
}

export type StyleKey = keyof Style

/** What a stored shape means by leaving a value out, and so part of the stored format. */
export const DEFAULT_STYLE: Style = {
  stroke: 'black',
  fill: 'none',
  fillStyle: 'solid',
  strokeWidth: 2,
  dash: 'solid',
  opacity: 1,
  rounding: 0,
  roughness: 0,
  fixedWidth: false,
  font: 'sans',
  fontSize: 20,
  lineHeight: 1.25,
  align: 'center',
  verticalAlign: 'center',
  textColor: 'none',
  route: 'straight',
  startHead: 'none',
  endHead: 'none',
}

export const STYLE_KEYS = Object.keys(DEFAULT_STYLE) as readonly StyleKey[]
export const LINE_STYLES: readonly StyleKey[] = ['stroke', 'strokeWidth', 'dash', 'roughness', 'opacity']
export const TEXT_STYLES: readonly StyleKey[] = ['font', 'fontSize', 'align']

export function pickStyle(from: Partial<Style>, keys: readonly StyleKey[]): Partial<Style> {
  const picked: Record<string, unknown> = {}
  for (const key of keys) if (key in from) picked[key] = from[key]
  return picked
}
