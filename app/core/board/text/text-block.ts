import type { Box } from '../geometry/bounds'
import type { Alignment, Style } from '../style'
import { FONT_FACES, type MeasureText } from './fonts'
import { wordsOf, wrap, type WrappedLine } from './wrap'

export type TextStyle = Pick<Style, 'font' | 'fontSize' | 'lineHeight' | 'align'>

export interface TextLine extends WrappedLine {
  /** Its left edge, in the shape's own coordinates, whichever way it reads. */
  readonly x: number
  readonly baseline: number
  readonly rtl: boolean
}

/** Laid-out text. Its box, in the shape's own coordinates, is the one that its lines are aligned in. */
export interface TextBlock extends Box, TextStyle {
  readonly lines: readonly TextLine[]
  /** Whether the box's width limits the lines. */
  readonly wraps: boolean
}

/** Text broken into lines, not yet given a place. */
export interface Paragraphs {
  readonly style: TextStyle
  readonly lines: readonly (WrappedLine & { readonly rtl: boolean })[]
  readonly width: number
  readonly height: number
  readonly wraps: boolean
}

export const ALIGNMENT_SHARE: Readonly<Record<Alignment, number>> = { start: 0, center: 0.5, end: 1 }

const STARTS_RIGHT_TO_LEFT = /^\P{L}*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/u

export const startsRightToLeft = (paragraph: string): boolean => STARTS_RIGHT_TO_LEFT.test(paragraph)

/** Breaks text at its line ends, and wherever a line would be wider than `limit`. */
export function breakText(text: string, style: TextStyle, limit: number, measure: MeasureText): Paragraphs {
  const widthOf = (run: string): number => measure(run, style.font) * style.fontSize
  const lines = text.split('\n').flatMap((paragraph) => {
    const rtl = startsRightToLeft(paragraph)
    return wrap(paragraph, limit, widthOf).map((line) => ({ ...line, rtl }))
  })
  const width = lines.reduce((widest, line) => Math.max(widest, line.width), 0)
  return {
    style,
    lines,
    width,
    height: lines.length * style.fontSize * style.lineHeight,
    wraps: limit < Infinity,
  }
}

/** The least width that cuts none of a shape's words. */
export function widestWord(
  { text, font, fontSize }: TextStyle & { text: string },
  measure: MeasureText,
): number {
  const words = text.split('\n').flatMap(wordsOf)
  return words.reduce((widest, word) => Math.max(widest, measure(word.trimEnd(), font)), 0) * fontSize
}

export function placeText(paragraphs: Paragraphs, area: Box, verticalAlign: Alignment): TextBlock {
  const { font, fontSize, lineHeight, align } = paragraphs.style
  const { height, wraps } = paragraphs
  const y = area.y + (area.height - height) * ALIGNMENT_SHARE[verticalAlign]
  const lines = paragraphs.lines.map(({ text, width, rtl }, index) => ({
    text,
    width,
    rtl,
    x: area.x + (area.width - width) * (rtl ? 1 - ALIGNMENT_SHARE[align] : ALIGNMENT_SHARE[align]),
    baseline: y + ((index + 0.5) * lineHeight + FONT_FACES[font].baseline) * fontSize,
  }))
  return { x: area.x, y, width: area.width, height, font, fontSize, lineHeight, align, lines, wraps }
}

/** One line in an area, cut short with an ellipsis when it is too long. */
export function placeOneLine(text: string, style: TextStyle, area: Box, measure: MeasureText): TextBlock {
  let paragraphs = breakText(text.replaceAll('\n', ' '), style, Infinity, measure)
  if (paragraphs.width > area.width) {
    const [first] = breakText(text, style, area.width - style.fontSize, measure).lines
    paragraphs = breakText(`${first?.text ?? ''}…`, style, Infinity, measure)
  }
  return placeText(paragraphs, area, 'center')
}
