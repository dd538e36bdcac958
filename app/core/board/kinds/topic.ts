import { filled, stroked } from '../drawing/figure'
import { traceCorners, traceEllipse, type PathSink } from '../geometry/path'
import { boundsOfBox, cornersOf, type Box } from '../geometry/bounds'
import { paintOf, readableOn, type Theme } from '../palette'
import { compareOrder, type Laid, type Shape } from '../shape'
import { breakText, placeOneLine, placeText } from '../text/text-block'
import type { Arrange, Form } from './kind'

const BRANCH_COLOURS = ['blue', 'green', 'orange', 'violet', 'teal', 'pink', 'yellow', 'red']
/** In ems: the way from a topic to those below it, the gap between two, and the width at which words wrap. */
export const TOPIC = { reach: 2.8, gap: 0.6, widest: 14 }

/** The size of the words, which are largest in the middle of the map. */
const emOf = ({ fontSize, laid }: Shape): number => fontSize * ([1.4, 1][laid?.depth ?? 0] ?? 0.875)

interface Branch {
  readonly topic: Shape
  readonly size: Pick<Box, 'width' | 'height'>
  readonly below: readonly Branch[]
  /** The height that it takes with all that shows below it, and the gap to the next. */
  readonly span: number
}

const spanOf = (branches: readonly Branch[]): number => branches.reduce((sum, { span }) => sum + span, 0)

/** Each branch gets a band of its own, and each topic is level with the middle of those below it. */
const arrange: Arrange = (root, childrenOf, fit, place, widened) => {
  function measured(topic: Shape, depth: number): Branch {
    const size = fit(topic, { depth })
    const shown = topic.folded && depth > 0 ? [] : childrenOf(topic).sort(compareOrder)
    const below = shown.map((child) => measured(child, depth + 1))
    const gap = TOPIC.gap * topic.fontSize
    return {
      topic,
      size,
      below,
      span: Math.max(size.height, spanOf(below) - gap) + gap * (depth > 1 ? 1 : 2),
    }
  }
  function hide(topic: Shape, under: Laid): number {
    return childrenOf(topic).reduce((count, child) => {
      place(child, { ...under, stem: undefined, isHidden: true })
      return count + 1 + hide(child, under)
    }, 0)
  }
  function put(
    { topic, size, below }: Branch,
    parent: Laid,
    side: 1 | -1,
    y: number,
    colour: Laid['colour'],
  ): void {
    const { width, height } = size
    const joint = { x: parent.x + (side > 0 ? parent.width : 0), y: parent.y + parent.height / 2 }
    const reach = side * TOPIC.reach * root.fontSize * (parent.depth ? 1 : 1.5)
    const x = joint.x + reach - (side > 0 ? 0 : width)
    const stem = { x: joint.x - x, y: joint.y - y }
    const laid = { x, y, width, height, depth: parent.depth + 1, colour, stem }
    place(topic, { ...laid, count: topic.folded ? hide(topic, laid) : 0 })
    spread(laid, below, side)
  }
  function spread(parent: Laid, branches: readonly Branch[], side: 1 | -1): void {
    let top = parent.y + parent.height / 2 - spanOf(branches) / 2
    for (const branch of branches) {
      const { topic, size, span } = branch
      const colour = topic.fill !== 'none' ? topic.fill : (colours.get(branch) ?? parent.colour)
      put(branch, parent, side, top + (span - size.height) / 2, colour)
      top += span
    }
  }
  const colours = new Map<Branch, Laid['colour']>()
  if (widened) {
    const { shape, laid, parent } = widened
    return put(measured(shape, laid.depth), parent, laid.x > parent.x ? 1 : -1, laid.y, laid.colour)
  }
  const { size, below } = measured(root, 0)
  below.forEach((branch, index) => colours.set(branch, BRANCH_COLOURS[index % 8]))
  const laid = { x: root.x, y: root.y, width: size.width, height: size.height, depth: 0 }
  place(root, laid)
  for (const side of [1, -1] as const)
    spread(
      laid,
      below.filter(({ topic }) => topic.onLeft === side < 0),
      side,
    )
}

function outline(shape: Shape, path: PathSink): void {
  const { width, height } = shape
  traceCorners(path, cornersOf(boundsOfBox({ x: 0, y: 0, width, height })), emOf(shape) * 0.55, true)
}

const cover = ({ fill, laid }: Shape, theme: Theme): string =>
  paintOf(laid?.colour ?? (fill === 'none' ? 'black' : fill), laid?.depth ? 'fill' : 'ink', theme) ?? ''

/** The middle of the mark that counts what is folded away, on the side that faces out. */
export function foldMarkOf(shape: Shape): { x: number; y: number } {
  const gap = emOf(shape) * 0.95
  return { x: (shape.laid?.stem?.x ?? 0) > 0 ? -gap : shape.width + gap, y: shape.height / 2 }
}

export const topic: Form = {
  arrange,
  outline,
  reach: (shape) => (shape.laid?.count ? 2 * emOf(shape) : 2),
  cover,
  textPaint: (shape, theme) => readableOn(cover(shape, theme)),
  figures(shape, { theme }) {
    const { stem, colour = 'black', depth, count } = shape.laid ?? {}
    const [em, fill, ink] = [emOf(shape), cover(shape, theme), paintOf(colour, 'ink', theme)]
    const figures = [{ ...stroked((path) => outline(shape, path), depth === 1 ? ink : null, em / 12), fill }]
    if (!stem) return figures
    const [x, y] = [stem.x > 0 ? shape.width : 0, shape.height / 2]
    const bend = (x + stem.x) / 2
    const line = (path: PathSink): void => {
      path.moveTo(x, y)
      path.bezierCurveTo(bend, y, bend, stem.y, stem.x, stem.y)
    }
    const mark = filled((path) => traceEllipse(path, foldMarkOf(shape), em * 0.75, em * 0.75), fill)
    return [stroked(line, ink, em / (depth === 1 ? 7 : 10)), ...figures, ...(count ? [mark] : [])]
  },
  layOut(shape, measure) {
    const { font, lineHeight, x, y, laid } = shape
    const fontSize = emOf(shape)
    const style = { font, fontSize, lineHeight, align: 'center' } as const
    const paragraphs = breakText(shape.text, { ...style, runs: shape.runs }, TOPIC.widest * fontSize, measure)
    // The extra unit keeps the text editor, which rounds, from wrapping it.
    const inner = Math.max(paragraphs.width + 1, 2 * fontSize)
    const [width, height] = [inner + 1.5 * fontSize, paragraphs.height + 0.8 * fontSize]
    const mark = { x: foldMarkOf(shape).x - width, y: 0, width: 2 * width, height }
    return {
      label: placeText(paragraphs, { x: 0.75 * fontSize, y: 0, width: inner, height }, 'center'),
      caption: laid?.count
        ? placeOneLine(`${laid.count}`, { ...style, fontSize: fontSize * 0.7 }, mark, measure)
        : undefined,
      box: { x, y, width, height },
    }
  },
}
