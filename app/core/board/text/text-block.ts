import type { Box } from '../geometry/bounds'
import type { Alignment } from '../style'
import { ascentOf, type MeasureText } from './fonts'
import { knownBreaks, LONG_TEXT, type Break } from './known-breaks'
import { lazyPart } from './lazy-part'
import type { BrokenLine, Paragraphs, TextBlock, TextDrawing, TextInk, TextStyle } from './lines'
import { startsRightToLeft, widestIn, wrap } from './wrap'

export type { Paragraphs, TextBlock, TextLine, TextStyle } from './lines'

export const ALIGNMENT_SHARE: Readonly<Record<Alignment, number>> = { start: 0, center: 0.5, end: 1 }

export const formattedText = lazyPart(() => import('./formatted'))

function breakPlain(text: string, style: TextStyle, limit: number, measure: MeasureText): Paragraphs {
  const { font, fontSize, lineHeight } = style
  const [height, ascent] = [fontSize * lineHeight, fontSize * ascentOf(font, lineHeight)]
  const lines: BrokenLine[] = []
  const wrapPiece = (piece: string): Break[] => wrap(piece, limit, (word) => measure(word, font) * fontSize)
  const setting = `${font} ${fontSize} ${limit}`
  let [start, widest] = [0, 0]
  for (const paragraph of text.split('\n')) {
    const rtl = startsRightToLeft(paragraph)
    const breaks =
      text.length < LONG_TEXT
        ? wrapPiece(paragraph)
        : knownBreaks(paragraph, measure, () => setting, wrapPiece)
    for (const [from, to, width] of breaks) {
      lines.push({ from: start + from, text: paragraph.slice(from, to), width, rtl, height, ascent })
      widest = Math.max(widest, width)
    }
    start += paragraph.length + 1
  }
  return { style, lines, width: widest, height: lines.length * height, wraps: limit < Infinity }
}

/** Breaks text at its line ends, and wherever a line would be wider than `limit`. */
export function breakText(text: string, style: TextStyle, limit: number, measure: MeasureText): Paragraphs {
  return ((style.runs && formattedText()?.breakFormatted) || breakPlain)(text, style, limit, measure)
}

/** The least width that cuts none of a shape's words. */
export function widestWord(shape: TextStyle & { text: string }, measure: MeasureText): number {
  const formatted = shape.runs && formattedText()
  if (formatted) return formatted.widestFormatted(shape, measure)
  const widthOf = (word: string): number => measure(word, shape.font) * shape.fontSize
  return shape.text.split('\n').reduce((widest, line) => Math.max(widest, widestIn(line, widthOf)), 0)
}

export function placeText(paragraphs: Paragraphs, area: Box, verticalAlign: Alignment): TextBlock {
  const { font, fontSize, lineHeight, align } = paragraphs.style
  const { height, wraps } = paragraphs
  const y = area.y + (area.height - height) * ALIGNMENT_SHARE[verticalAlign]
  let bottom = y
  const lines = paragraphs.lines.map(({ from, text, width, rtl, height, ascent, format }) => {
    const inset = format?.inset ?? 0
    const before = inset + (area.width - inset - width) * ALIGNMENT_SHARE[format?.align ?? align]
    const x = area.x + (rtl ? area.width - width - before : before)
    bottom += height
    return { from, text, width, rtl, height, ascent, format, x, baseline: bottom - height + ascent }
  })
  return { x: area.x, y, width: area.width, height, font, fontSize, lineHeight, align, lines, wraps }
}

/** One plain line in an area, cut short with an ellipsis when it is too long. */
export function placeOneLine(text: string, style: TextStyle, area: Box, measure: MeasureText): TextBlock {
  let paragraphs = breakPlain(text.replaceAll('\n', ' '), style, Infinity, measure)
  if (paragraphs.width > area.width) {
    const [first] = breakPlain(text, style, area.width - style.fontSize, measure).lines
    paragraphs = breakPlain(`${first?.text ?? ''}…`, style, Infinity, measure)
  }
  return placeText(paragraphs, area, 'center')
}

export function drawingOf(block: TextBlock, ink: TextInk): TextDrawing {
  const { lines, font, fontSize } = block
  const formatted = lines[0]?.format && formattedText()
  if (formatted) return formatted.drawFormatted(block, ink)
  const words = lines.map(({ from, text, x, baseline, width, rtl }) => {
    return { from, text, x, baseline, width, rtl, font, fontSize, paint: ink.paint }
  })
  return { figures: [], words }
}
