import bidiFactory from 'bidi-js'
import { FORMULA_MARGIN, metricsOf } from './block-metrics'
import { ascentOf, type MeasureText } from './fonts'
import { knownBreaks, LONG_TEXT, type Break } from './known-breaks'
import type { BrokenLine, LineFormat, Paragraphs, Span, TextStyle } from './lines'
import { isListed, numbersOf } from './paragraphs'
import { setParagraphs, type SetParagraph, type SetStretch } from './stretches'
import { startsRightToLeft, widestIn, wrap, type MeasurePiece } from './wrap'

const HAS_RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/

const bidi = bidiFactory()

/** A paragraph for finding breaks in. A formula stands as one letter with accents, which nothing can cut. */
function breakable({ stretches }: SetParagraph): string {
  return stretches.map(({ text, formula }) => (formula ? '0'.padEnd(text.length, '\u0301') : text)).join('')
}

/** The parts of stretches that lie between two offsets. */
function between(stretches: readonly SetStretch[], from: number, to: number): SetStretch[] {
  let [low, high] = [0, stretches.length]
  while (high - low > 1) {
    const middle = (low + high) >> 1
    if ((stretches[middle]?.at ?? 0) <= from) low = middle
    else high = middle
  }
  const parts: SetStretch[] = []
  for (let one = stretches[low]; one && one.at < to; one = stretches[++low]) {
    const at = Math.max(from, one.at)
    const text = one.text.slice(at - one.at, to - one.at)
    if (text) parts.push(text === one.text ? one : { ...one, at, text })
  }
  return parts
}

function measurer({ stretches }: SetParagraph, fontSize: number, measure: MeasureText): MeasurePiece {
  return (piece, at) => {
    let ems = 0
    for (const { text, font, emphasis, scale, formula } of between(stretches, at, at + piece.length))
      ems += (formula?.width ?? measure(text, font, emphasis)) * scale
    return ems * fontSize
  }
}

/** All that the widths of some of a paragraph's letters depend on. */
const facesOf = ({ stretches }: SetParagraph, from: number, to: number): string =>
  between(stretches, from, to)
    .map(
      ({ at, font, emphasis, scale, formula }) =>
        `${at - from} ${font} ${emphasis} ${scale} ${formula?.width}`,
    )
    .join()

type Directed = SetStretch & { readonly level: number }

/** Cuts stretches where the direction of writing changes, and orders them from left to right as Unicode says. */
function inVisualOrder(stretches: readonly SetStretch[], levels: Uint8Array): Directed[] {
  const parts = stretches.flatMap((stretch) => {
    const cut: Directed[] = []
    for (let [from, to] = [0, 1]; from < stretch.text.length; to++) {
      const level = levels[stretch.at + from] ?? 0
      if (to < stretch.text.length && levels[stretch.at + to] === level) continue
      cut.push({ ...stretch, at: stretch.at + from, text: stretch.text.slice(from, to), level })
      from = to
    }
    return cut
  })
  for (let level = parts.reduce((most, part) => Math.max(most, part.level), 0); level > 0; level--) {
    for (let [from, to] = [0, 0]; from < parts.length; from = ++to) {
      while ((parts[to]?.level ?? -1) >= level) to++
      parts.splice(from, to - from, ...parts.slice(from, to).reverse())
    }
  }
  return parts
}

function linesOf(
  paragraph: SetParagraph,
  item: LineFormat['item'],
  { font, fontSize, lineHeight, align }: TextStyle,
  limit: number,
  measure: MeasureText,
  isInLongText: boolean,
): BrokenLine[] {
  const metrics = metricsOf(paragraph)
  const [letters, widthOf] = [breakable(paragraph), measurer(paragraph, fontSize, measure)]
  const rtl = !metrics.isMono && startsRightToLeft(letters)
  const levels =
    HAS_RIGHT_TO_LEFT.test(letters) && bidi.getEmbeddingLevels(letters, rtl ? 'rtl' : 'ltr').levels
  const size = fontSize * metrics.scale
  const plainAscent = size * ascentOf(metrics.isMono ? 'mono' : font, lineHeight)

  function spansOf(from: number, to: number): Span[] {
    const logical = between(paragraph.stretches, from, to)
    const ordered: (SetStretch & { level?: number })[] = levels ? inVisualOrder(logical, levels) : logical
    let right = 0
    return ordered.map(({ at, text, format, formula, font, emphasis, scale, level = 0 }) => {
      const width = (formula?.width ?? measure(text, font, emphasis)) * scale * fontSize
      const [x, from, rtl] = [(right += width) - width, paragraph.from + at, level % 2 === 1]
      return { from, text, x, width, rtl, format, formula, font, emphasis, fontSize: fontSize * scale }
    })
  }

  const room = Math.max(limit - (metrics.inset + metrics.outset) * fontSize, size)
  const wrapPiece = (piece: string, start: number): Break[] =>
    wrap(piece, room, (word, at) => widthOf(word, start + at))
  const settingOf = (from: number, to: number): string =>
    `${fontSize} ${room} ${facesOf(paragraph, from, to)}`
  const breaks = isInLongText ? knownBreaks(letters, measure, settingOf, wrapPiece) : wrapPiece(letters, 0)
  return breaks.map(([from, to], index, { length }) => {
    const spans = spansOf(from, to)
    let [ascent, descent] = [plainAscent, size * lineHeight - plainAscent]
    for (const { formula, fontSize } of spans) {
      if (!formula) continue
      ascent = Math.max(ascent, (formula.ascent + FORMULA_MARGIN) * fontSize)
      descent = Math.max(descent, (formula.descent + FORMULA_MARGIN) * fontSize)
    }
    if (paragraph.opensBlock && index === 0) ascent += metrics.padding * fontSize
    if (paragraph.closesBlock && index === length - 1) descent += metrics.padding * fontSize
    return {
      from: paragraph.from + from,
      text: paragraph.text.slice(from, to),
      width: spans.reduce((sum, { width }) => sum + width, 0),
      rtl,
      ascent,
      height: ascent + descent,
      format: {
        block: paragraph.block,
        spans,
        inset: metrics.inset * fontSize,
        align: metrics.align ?? align,
        item: index === 0 ? item : undefined,
      },
    }
  })
}

export function breakFormatted(
  text: string,
  style: TextStyle,
  limit: number,
  measure: MeasureText,
): Paragraphs {
  const paragraphs = setParagraphs({ text, runs: style.runs }, style)
  const numbers = numbersOf(paragraphs)
  let [width, height] = [0, 0]
  const lines = paragraphs.flatMap((paragraph, at) => {
    const number = numbers[at] ? `${numbers[at]}.` : ''
    const item = isListed(paragraph)
      ? { indent: paragraph.indent ?? 0, number, numberWidth: measure(number, style.font) * style.fontSize }
      : undefined
    const { inset, outset } = metricsOf(paragraph)
    const own = linesOf(paragraph, item, style, limit, measure, text.length >= LONG_TEXT)
    for (const line of own) {
      width = Math.max(width, line.width + (inset + outset) * style.fontSize)
      height += line.height
    }
    return own
  })
  return { style, lines, width, height, wraps: limit < Infinity }
}

export function widestFormatted(shape: TextStyle & { text: string }, measure: MeasureText): number {
  return setParagraphs(shape, shape).reduce((widest, paragraph) => {
    const { inset, outset } = metricsOf(paragraph)
    const word = widestIn(breakable(paragraph), measurer(paragraph, shape.fontSize, measure))
    return Math.max(widest, word + (inset + outset) * shape.fontSize)
  }, 0)
}
