import { filled, stroked, type Figure } from '../drawing/figure'
import { boundsOfBox, containsPoint, cornersOf, expand, type Box } from '../geometry/bounds'
import { traceCorners, traceEllipse, tracePolyline, type Trace } from '../geometry/path'
import type { Point } from '../geometry/point'
import {
  blended,
  CANVAS_COLOR,
  contrastOf,
  inkOn,
  paintOf,
  readableOn,
  thinned,
  type Color,
} from '../palette'
import { LIST_INSET } from './block-metrics'
import type { Formula, Span, TextBlock, TextDrawing, TextInk, TextLine, Words } from './lines'
import { inGroups } from './paragraphs'

/** How much of the text's colour the ground of code has. */
const CODE_TINT = 0.08
/** The room between a block of code's ground and its neighbours, in ems. */
const CODE_GAP = 0.2

const rounded =
  (box: Box, radius: number): Trace =>
  (path) =>
    traceCorners(path, cornersOf(boundsOfBox(box)), radius, true)

/** A strip along a span, between two heights that are given in ems below its baseline. */
function strip(line: TextLine, { x, width, fontSize }: Span, top: number, bottom: number): Box {
  return { x: line.x + x, y: line.baseline + top * fontSize, width, height: (bottom - top) * fontSize }
}

/** The square before an item's first line in which its bullet or its check box is. */
function markerBox({ x, width, baseline, rtl }: TextLine, em: number): Box {
  const [side, before] = [0.82 * em, (LIST_INSET - 0.15) * em]
  return {
    x: rtl ? x + width + before - side : x - before,
    y: baseline - 0.77 * em,
    width: side,
    height: side,
  }
}

function markerFigures(line: TextLine, em: number, paint: string): Figure[] {
  const { block, item } = line.format ?? {}
  if (!item || block === 'number') return []
  const box = markerBox(line, em)
  const at = (x: number, y: number): Point => ({ x: box.x + x * box.width, y: box.y + y * box.height })
  if (block === 'bullet') {
    const dot: Trace = (path) => traceEllipse(path, at(0.6, 0.54), 0.15 * em, 0.15 * em)
    return [item.indent % 2 ? stroked(dot, paint, 0.06 * em) : filled(dot, paint)]
  }
  const outline = stroked(rounded(box, 0.16 * em), paint, 0.07 * em)
  if (block === 'todo') return [outline]
  const tick: Trace = (path) => tracePolyline(path, [at(0.22, 0.53), at(0.42, 0.73), at(0.78, 0.28)])
  return [{ ...outline, fill: paint }, stroked(tick, readableOn(paint), 0.11 * em)]
}

function formulaFigures({ outlines }: Formula, origin: Point, em: number, paint: string): Figure[] {
  const [x, y] = [(ems: number): number => origin.x + ems * em, (ems: number): number => origin.y + ems * em]
  return outlines.map((outline) =>
    filled((path) => {
      for (const to of outline) {
        if (to[0] === 'C') path.bezierCurveTo(x(to[1]), y(to[2]), x(to[3]), y(to[4]), x(to[5]), y(to[6]))
        else if (to[0] === 'M') path.moveTo(x(to[1]), y(to[2]))
        else path.lineTo(x(to[1]), y(to[2]))
      }
    }, paint),
  )
}

/** A marker pen is as bright in both themes. On a note of its own colour it is deeper. */
function highlightPaint(color: Color, { theme, ground = CANVAS_COLOR[theme] }: TextInk): string | null {
  const bright = paintOf(color, 'note', theme)
  if (!bright || contrastOf(bright, ground) > 1.05) return bright
  return blended(paintOf(color, 'ink', 'light') ?? bright, bright, 0.4)
}

function drawSpan(line: TextLine, span: Span, ink: TextInk, figures: Figure[], words: Words[]): void {
  const { from, text, width, rtl, font, emphasis, fontSize, formula, format } = span
  const [x, baseline, link] = [line.x + span.x, line.baseline, format.link]
  const ground = format.highlight && highlightPaint(format.highlight, ink)
  const color = format.color ?? (link && 'blue')
  const paint =
    (color && inkOn(color, ground ? { theme: 'light', ground } : ink)) ||
    (ground ? readableOn(ground) : ink.paint)
  const behind = ground ?? (format.code && thinned(ink.paint, CODE_TINT))
  if (behind) figures.push(filled(rounded(strip(line, span, -0.95, 0.27), 0.15 * fontSize), behind))
  if (format.underline || link) figures.push(filled(rounded(strip(line, span, 0.12, 0.18), 0), paint))
  if (format.strike) figures.push(filled(rounded(strip(line, span, -0.32, -0.25), 0), paint))
  if (!formula)
    return void words.push({ from, text, x, baseline, width, rtl, font, emphasis, fontSize, paint, link })
  for (const figure of formulaFigures(formula, { x, y: baseline }, fontSize, paint)) figures.push(figure)
  for (const letters of formula.letters) {
    const place = { x: x + letters.x * fontSize, baseline: baseline + letters.y * fontSize }
    const size = { width: letters.width * fontSize, fontSize: letters.size * fontSize }
    words.push({ from: null, text: letters.text, ...place, ...size, rtl: false, font: 'serif', paint })
  }
}

export function drawFormatted(block: TextBlock, ink: TextInk): TextDrawing {
  const { font, fontSize } = block
  const [figures, words]: [Figure[], Words[]] = [[], []]
  for (const lines of inGroups(block.lines, ({ format }) => format?.block)) {
    if (lines[0].format?.block !== 'code') continue
    const y = lines[0].baseline - lines[0].ascent + CODE_GAP * fontSize
    const height = lines.reduce((sum, line) => sum + line.height, -2 * CODE_GAP * fontSize)
    figures.push(filled(rounded({ ...block, y, height }, 0.3 * fontSize), thinned(ink.paint, CODE_TINT)))
  }
  for (const line of block.lines) {
    const { baseline, rtl, format } = line
    figures.push(...markerFigures(line, fontSize, ink.paint))
    if (format?.item?.number) {
      const { number: text, numberWidth: width } = format.item
      const x = rtl ? line.x + line.width + 0.3 * fontSize : line.x - 0.3 * fontSize - width
      words.push({ from: null, text, x, baseline, width, rtl, font, fontSize, paint: ink.paint })
    }
    for (const span of format?.spans ?? []) drawSpan(line, span, ink, figures, words)
  }
  return { figures, words }
}

/** What a click on a text can do. */
export type TextTarget =
  | { readonly kind: 'link'; readonly link: string }
  /** A check box, by where its paragraph starts. */
  | { readonly kind: 'box'; readonly from: number }
  | { readonly kind: 'formula'; readonly to: number }

/** What is at a point in the shape's own coordinates. */
export function targetAt({ lines, fontSize }: TextBlock, point: Point): TextTarget | null {
  const line = lines.find(({ baseline, ascent, height }) => point.y < baseline - ascent + height)
  if (!line?.format || point.y < line.baseline - line.ascent) return null
  const { block, item, spans } = line.format
  const hasBox = item && (block === 'todo' || block === 'done')
  if (hasBox && containsPoint(expand(boundsOfBox(markerBox(line, fontSize)), 0.3 * fontSize), point))
    return { kind: 'box', from: line.from }
  const span = spans.find(({ x, width }) => point.x >= line.x + x && point.x <= line.x + x + width)
  if (span?.format.link) return { kind: 'link', link: span.format.link }
  return span?.formula ? { kind: 'formula', to: span.from + span.text.length } : null
}
