import type { Font } from '../style'

interface FontFace {
  /** The name of the bundled font. */
  readonly family: string
  /** For letters that it lacks. */
  readonly fallback: string
  /** How far CSS puts the baseline below the middle of a line, in ems: half of ascent less descent. */
  readonly baseline: number
}

export const FONT_FACES: Readonly<Record<Font, FontFace>> = {
  sans: { family: 'Inter', fallback: 'sans-serif', baseline: 0.3638 },
  hand: { family: 'Playpen Sans', fallback: 'sans-serif', baseline: 0.415 },
  serif: { family: 'Source Serif 4', fallback: 'serif', baseline: 0.3505 },
  mono: { family: 'JetBrains Mono', fallback: 'monospace', baseline: 0.36 },
}

export const fontFamily = (font: Font): string => `"${FONT_FACES[font].family}", ${FONT_FACES[font].fallback}`

/** The width of a run of text, in ems. */
export type MeasureText = (text: string, font: Font) => number
