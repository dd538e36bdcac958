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

/** From the top of a line to its baseline, in ems. */
export const ascentOf = (font: Font, lineHeight: number): number => lineHeight / 2 + FONT_FACES[font].baseline

/** As CSS writes it before a font's size. */
export type Emphasis = 'bold' | 'italic' | 'italic bold'

export interface Face {
  readonly font: Font
  readonly emphasis?: Emphasis
}

export const emphasisOf = (isBold?: boolean, isItalic?: boolean): Emphasis | undefined =>
  isItalic ? (isBold ? 'italic bold' : 'italic') : isBold ? 'bold' : undefined

export const cssFont = ({ font, emphasis }: Face, pixels: number): string =>
  `${emphasis ?? ''} ${pixels}px ${fontFamily(font)}`

/** What tells a browser which face a font file is. */
export const descriptorsOf = ({ emphasis }: Face): { weight: string; style: string } => ({
  weight: emphasis?.includes('bold') ? '700' : '400',
  style: emphasis?.includes('italic') ? 'italic' : 'normal',
})

/** The width of a run of text, in ems. */
export type MeasureText = (text: string, font: Font, emphasis?: Emphasis) => number

/** For a board that is read and never drawn. Its text has no width, and its arrows are not tidied. */
export const unmeasured: MeasureText = () => 0
