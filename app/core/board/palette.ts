import { clamp } from './geometry/point'

/** A palette name, `#rrggbb`, `#rrggbbaa` or `none`. */
export type Color = string
export type Theme = 'light' | 'dark'
/** A palette name has a strong shade for lines and text, a pale one for fills, and a bright one for notes. */
export type ColorRole = 'ink' | 'fill' | 'note'

type Shades = readonly [ink: string, fill: string, darkInk: string, darkFill: string, note: string]

const PALETTE: ReadonlyMap<string, Shades> = new Map<string, Shades>([
  ['black', ['#1d2129', '#dfe2e7', '#eceef2', '#3a3e47', '#e6e8ec']],
  ['grey', ['#6b7280', '#eef0f3', '#a3aab6', '#2b2e35', '#d3d7de']],
  ['red', ['#d92d35', '#fdd8d8', '#ff7b7f', '#55262a', '#ffb3b0']],
  ['orange', ['#d9620b', '#fee1c4', '#ffa257', '#54331a', '#ffcb94']],
  ['yellow', ['#c79500', '#fdf0b5', '#f5cf4d', '#4b3f14', '#ffe97f']],
  ['green', ['#1c8c45', '#cdf0d6', '#5fd38a', '#1d432b', '#b5ebab']],
  ['teal', ['#0b8a8f', '#c6eff0', '#4fd1d4', '#164245', '#a2e8e2']],
  ['blue', ['#2563dd', '#d3e3fd', '#79a9ff', '#20365e', '#b0d3ff']],
  ['violet', ['#7a45dc', '#e5dafc', '#b494ff', '#3a2b60', '#d4c2ff']],
  ['pink', ['#cf3487', '#fcd9ec', '#fb87c3', '#52243e', '#ffbfe0']],
  ['white', ['#ffffff', '#ffffff', '#17181c', '#17181c', '#ffffff']],
])

export const COLOR_NAMES: readonly string[] = [...PALETTE.keys()]
export const CANVAS_COLOR: Readonly<Record<Theme, string>> = { light: '#fbfbfa', dark: '#17181c' }

export function isColor(value: unknown): value is Color {
  return (
    typeof value === 'string' &&
    (value === 'none' || PALETTE.has(value) || /^#([\da-f]{2}){3,4}$/i.test(value))
  )
}

/** How much of what is under it a colour hides, from 0 to 1. */
export function alphaOf(color: Color): number {
  return color === 'none'
    ? 0
    : color.length === 9 && color[0] === '#'
      ? parseInt(color.slice(7), 16) / 255
      : 1
}

export const isClear = (color: Color): boolean => alphaOf(color) === 0

function channelsOf(hex: string): [number, number, number] {
  const rgb = parseInt(hex.slice(1, 7), 16)
  return [rgb >> 16, (rgb >> 8) & 255, rgb & 255]
}

const hexOf = (channels: readonly number[]): string =>
  `#${channels.map((channel) => Math.round(channel).toString(16).padStart(2, '0')).join('')}`

/** A hex colour that hides only a share of what it did. */
export const thinned = (hex: string, share: number): string =>
  hexOf([...channelsOf(hex), alphaOf(hex) * share * 255])

/** The colour that is seen when a share of one hex colour lies over another. */
export function blended(top: string, bottom: string, share: number): string {
  const under = channelsOf(bottom)
  return hexOf(channelsOf(top).map((channel, at) => channel * share + (under[at] ?? 0) * (1 - share)))
}

/** Mirrors lightness and keeps hue, so that dark ink on a pale fill keeps its contrast on a dark canvas. */
function mirrored(channels: readonly number[]): number[] {
  const shift = 255 - Math.max(...channels) - Math.min(...channels)
  return channels.map((channel) => channel + shift)
}

/** The dark theme has neither pure black nor pure white. */
const DARK = { floor: 23, range: 0.88 }

function forDarkCanvas(hex: string): string {
  return hexOf(mirrored(channelsOf(hex)).map((channel) => DARK.floor + channel * DARK.range)) + hex.slice(7)
}

/** The colour to store so that it is painted as `hex`, or as near as the theme allows. */
export function colorPaintedAs(hex: string, role: ColorRole, theme: Theme): Color {
  if (theme === 'light' || role === 'note') return hex
  return hexOf(mirrored(channelsOf(hex).map((channel) => clamp((channel - DARK.floor) / DARK.range, 0, 255))))
}

/** The hex colour to paint with, or null for `none`. Notes are paper, and look the same in both themes. */
export function paintOf(color: Color, role: ColorRole, theme: Theme): string | null {
  if (color === 'none') return null
  const shades = PALETTE.get(color)
  if (role === 'note') return shades?.[4] ?? color
  if (theme === 'light') return shades?.[role === 'ink' ? 0 : 1] ?? color
  return shades?.[role === 'ink' ? 2 : 3] ?? forDarkCanvas(color)
}

/** Black or white, whichever can be read on a hex colour. */
export function readableOn(hex: string): string {
  const [red, green, blue] = channelsOf(hex)
  return red * 0.299 + green * 0.587 + blue * 0.114 > 140 ? '#1d2129' : '#ffffff'
}

function luminanceOf(hex: string): number {
  const [red = 0, green = 0, blue = 0] = channelsOf(hex).map((channel) => (channel / 255) ** 2.2)
  return red * 0.2126 + green * 0.7152 + blue * 0.0722
}

/** Close to WCAG's contrast ratio: from 1 for colours that are as bright as each other, to 21. */
export function contrastOf(a: string, b: string): number {
  const ratio = (luminanceOf(a) + 0.05) / (luminanceOf(b) + 0.05)
  return Math.max(ratio, 1 / ratio)
}

/** What something is drawn on. */
export interface Backdrop {
  /** Whose colours it takes. On paper, such as a note or a picture, they are the light theme's. */
  readonly theme: Theme
  /** Its hex colour, where that is not what the theme's colours were made for. */
  readonly ground?: string
}

const [CLEAR_CONTRAST, LEAST_CONTRAST] = [3, 1.5]

/** The paint of a line or a text. Where its own shade would be lost, it takes the other theme's, or black or white. */
export function inkOn(color: Color, { theme, ground }: Backdrop): string | null {
  const own = paintOf(color, 'ink', theme)
  if (!own || !ground || contrastOf(own, ground) >= CLEAR_CONTRAST) return own
  const other = paintOf(color, 'ink', theme === 'light' ? 'dark' : 'light') ?? own
  const best = contrastOf(other, ground) > contrastOf(own, ground) ? other : own
  return contrastOf(best, ground) >= LEAST_CONTRAST ? best : readableOn(ground) + own.slice(7)
}
