import { MathJaxTexFont } from '@mathjax/mathjax-tex-font/js/svg.js'
import { LiteElement } from '@mathjax/src/js/adaptors/lite/Element.js'
import { liteAdaptor } from '@mathjax/src/js/adaptors/liteAdaptor.js'
import { HTMLHandler } from '@mathjax/src/js/handlers/html/HTMLHandler.js'
import { TeX } from '@mathjax/src/js/input/tex.js'
import '@mathjax/src/js/input/tex/ams/AmsConfiguration.js'
import '@mathjax/src/js/input/tex/boldsymbol/BoldsymbolConfiguration.js'
import { SVG } from '@mathjax/src/js/output/svg.js'
import svgpath from 'svgpath'
import type { Bounds } from '../geometry/bounds'
import { clamp, type Point } from '../geometry/point'
import type { Formula, Segment } from './lines'
import { remembering } from './recent'

const MAX_SOURCE_LENGTH = 4000
const MAX_EMS = 500
/** MathJax draws in thousandths of an em. */
const UNITS = 1000
const RULE_THICKNESS = 60
const EVERYWHERE: Bounds = { minX: -Infinity, minY: -Infinity, maxX: Infinity, maxY: Infinity }

const adaptor = liteAdaptor()
// No package that defines commands, links or styles: one formula must not change another, or the page.
const tex = new TeX({
  packages: ['base', 'ams', 'boldsymbol'],
  formatError(_: unknown, error: unknown) {
    throw error
  },
})
const typesetter = new HTMLHandler(adaptor).create('', {
  InputJax: tex,
  OutputJax: new SVG({ fontData: MathJaxTexFont, fontCache: 'none', linebreaks: { inline: false } }),
})
const remembered = remembering<Formula | null>(5000)

const numberOf = (element: LiteElement, name: string): number => parseFloat(element.attributes[name]) || 0
const viewBoxOf = ({ attributes }: LiteElement): number[] => String(attributes.viewBox).split(' ').map(Number)
const boxPath = (x: number, y: number, width: number, height: number): string =>
  `M${x} ${y}h${width}v${height}h${-width}z`

function rulePath(x1: number, y1: number, x2: number, y2: number): string {
  const share = RULE_THICKNESS / 2 / (Math.hypot(x2 - x1, y2 - y1) || 1)
  const [x, y] = [(y1 - y2) * share, (x2 - x1) * share]
  return `M${x1 + x} ${y1 + y}L${x2 + x} ${y2 + y} ${x2 - x} ${y2 - y} ${x1 - x} ${y1 - y}z`
}

/** What an element fills, as path data. */
function pathOf(element: LiteElement): string {
  const [x = 0, y = 0, width = 0, height = 0, x1 = 0, y1 = 0, x2 = 0, y2 = 0] = 'x y width height x1 y1 x2 y2'
    .split(' ')
    .map((name) => numberOf(element, name))
  const { kind, attributes } = element
  if (kind === 'path') return attributes.d ?? ''
  if (kind === 'line') return rulePath(x1, y1, x2, y2)
  if (kind !== 'rect') return ''
  if (!attributes['data-frame'] && attributes.fill !== 'none') return boxPath(x, y, width, height)
  // The inner box runs the other way round, and so is a hole.
  const half = RULE_THICKNESS / 2
  return (
    boxPath(x - half, y - half, width + 2 * half, height + 2 * half) +
    boxPath(x + width - half, y + half, 2 * half - width, height - 2 * half)
  )
}

/** Only the straight middle of a stretched bracket is ever clipped, so moving its points to the edge cuts it. */
function segmentsOf(data: string, transform: string, clip: Bounds): Segment[] {
  const segments: Segment[] = []
  const at = (x: number, y: number): [number, number] => [
    clamp(x, clip.minX, clip.maxX),
    clamp(y, clip.minY, clip.maxY),
  ]
  const path = svgpath(data).transform(transform).abs().unarc().unshort()
  path.iterate((segment, _, x, y) => {
    if (segment[0] === 'M' || segment[0] === 'L') segments.push([segment[0], ...at(segment[1], segment[2])])
    else if (segment[0] === 'H') segments.push(['L', ...at(segment[1], y)])
    else if (segment[0] === 'V') segments.push(['L', ...at(x, segment[1])])
    else if (segment[0] === 'C') {
      const [, x1, y1, x2, y2, toX, toY] = segment
      segments.push(['C', ...at(x1, y1), ...at(x2, y2), ...at(toX, toY)])
    } else if (segment[0] === 'Q') {
      const [, pullX, pullY, toX, toY] = segment
      const handle = (endX: number, endY: number): [number, number] =>
        at((endX + 2 * pullX) / 3, (endY + 2 * pullY) / 3)
      segments.push(['C', ...handle(x, y), ...handle(toX, toY), ...at(toX, toY)])
    }
  })
  return segments
}

function pointAt(x: number, y: number, transform: string): Point {
  const [[, across = 0, down = 0] = []] = segmentsOf(`M${x} ${y}`, transform, EVERYWHERE)
  return { x: across, y: down }
}

/** Reads MathJax's SVG as outlines, which the canvas, SVG and PDF can all draw. */
function formulaFrom(svg: LiteElement): Formula | null {
  const [, top = NaN, width = NaN, height = NaN] = viewBoxOf(svg).map((length) => length / UNITS)
  if (!(width >= 0 && width < MAX_EMS && Math.abs(top) + Math.abs(height) < MAX_EMS)) return null
  const outlines: Segment[][] = []
  const letters: Formula['letters'][number][] = []

  function visit(element: unknown, outer: string, clip: Bounds): void {
    if (!(element instanceof LiteElement)) return
    let transform = `${outer} ${element.attributes.transform ?? ''}`
    if (element.kind === 'svg') {
      const [x, y] = [numberOf(element, 'x'), numberOf(element, 'y')]
      const [left = 0, top = 0, width = 0, height = 0] = viewBoxOf(element)
      const [a, b] = [pointAt(x, y, transform), pointAt(x + width, y + height, transform)]
      clip = {
        minX: Math.min(a.x, b.x),
        minY: Math.min(a.y, b.y),
        maxX: Math.max(a.x, b.x),
        maxY: Math.max(a.y, b.y),
      }
      transform += ` translate(${x - left} ${y - top})`
    } else if (element.kind === 'text') {
      const [text, start] = [adaptor.textContent(element), pointAt(0, 0, transform)]
      const size = pointAt(numberOf(element, 'font-size'), 0, transform).x - start.x
      letters.push({ text, ...start, size, width: size * text.length })
    }
    const data = pathOf(element)
    if (data) outlines.push(segmentsOf(data, transform, clip))
    for (const child of element.children) visit(child, transform, clip)
  }

  for (const child of svg.children) visit(child, `scale(${1 / UNITS})`, EVERYWHERE)
  return { width, ascent: -top, descent: height + top, outlines, letters }
}

/** Null for LaTeX that cannot be read, or that is too large. */
export function typesetFormula(source: string, display: boolean): Formula | null {
  if (source.length > MAX_SOURCE_LENGTH || !source.trim()) return null
  return remembered(`${display} ${source}`, () => {
    try {
      tex.reset()
      const [svg] = (typesetter.convert(source, { display }) as LiteElement).children
      return svg instanceof LiteElement ? formulaFrom(svg) : null
    } catch {
      return null
    }
  })
}
