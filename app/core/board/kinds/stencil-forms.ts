import { t } from '../../language/translate'
import { lineFigure, outlineFigures } from '../drawing/styled-outline'
import type { Box } from '../geometry/bounds'
import { traceCorners, traceEllipse, type PathSink } from '../geometry/path'
import { polar } from '../geometry/point'
import type { Shape } from '../shape'
import { breakText, placeText } from '../text/text-block'
import { boxOutline, closedShape, polygon } from './closed-shape'
import { ICON_FORM } from './icon-form'
import type { ShapeKind } from './kind'
import type { StencilType } from './stencil-types'

type Outline = ShapeKind['outline']
/** A corner, or a curve's two handles and its end, in hundredths of the shape's size. */
type Step = readonly [number, number] | readonly [number, number, number, number, number, number]

interface Stencil {
  name(): string
  readonly size: readonly [width: number, height: number]
  /** Left, top, width and height, in hundredths of the shape's size. */
  readonly label: readonly [number, number, number, number]
  readonly outline: Outline
  /** Lines that are drawn inside the outline. */
  readonly detail?: Outline
  /** What is drawn, where that is not the outline. */
  readonly body?: Outline
  readonly kind?: Partial<ShapeKind>
}

const through =
  (...[first, ...steps]: Step[]): Outline =>
  ({ width, height }, path) => {
    const [across, down] = [width / 100, height / 100]
    path.moveTo((first?.[0] ?? 0) * across, (first?.[1] ?? 0) * down)
    for (const step of steps) {
      const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0] = step.map(
        (value, at) => value * (at % 2 ? down : across),
      )
      if (step.length === 2) path.lineTo(a, b)
      else path.bezierCurveTo(a, b, c, d, e, f)
    }
  }

const all =
  (...parts: Outline[]): Outline =>
  (shape, path) =>
    parts.forEach((part) => part(shape, path))

const around = (...steps: Step[]): Outline => all(through(...steps), (_, path) => path.closePath())

const sampleOf =
  (lines: Outline): ShapeKind['sample'] =>
  (shape, look) => [lineFigure(shape, (path) => lines(shape, path), look)]

const STAR_CORNERS = Array.from({ length: 10 }, (_, index) => {
  const { x, y } = polar({ x: 0, y: 0 }, (index / 5 - 0.5) * Math.PI, index % 2 ? 0.5 : 1)
  // A star of radius 1 is 1.902 wide and 1.809 high.
  return [0.5 + x / 1.902, (1 + y) / 1.809] as const
})

const HEAD_PADDING = 10

/** A lifeline's head is as tall as its name, however long the line is. */
const headOf = ({ label, fontSize, lineHeight, height }: Shape): number =>
  Math.min(height, (label?.height ?? fontSize * lineHeight) + 2 * HEAD_PADDING)

const traceHead = (shape: Shape, path: PathSink): void =>
  boxOutline({ ...shape, height: headOf(shape) }, path)

const LIFELINE: Partial<ShapeKind> = {
  figures(shape, look) {
    const trace = (path: PathSink): void => {
      path.moveTo(shape.width / 2, headOf(shape))
      path.lineTo(shape.width / 2, shape.height)
    }
    return [
      lineFigure({ ...shape, dash: 'dashed' }, trace, look),
      ...outlineFigures(shape, (path) => traceHead(shape, path), look),
    ]
  },
  layOut(shape, measure) {
    const width = Math.max(shape.width - HEAD_PADDING, shape.fontSize)
    const area = { x: (shape.width - width) / 2, y: HEAD_PADDING, width, height: 0 }
    return { label: placeText(breakText(shape.text, shape, width, measure), area, 'start') }
  },
}

/** An empty line of a class's text ends one of its compartments. */
function traceCompartments({ label, width }: Shape, path: PathSink): void {
  for (const { baseline } of label?.lines.filter((line) => line.width === 0) ?? []) {
    const y = baseline - (label?.fontSize ?? 0) / 3
    path.moveTo(0, y)
    path.lineTo(width, y)
  }
}

// prettier-ignore
const STENCILS: Readonly<Record<StencilType, Stencil>> = {
  pill: {
    name: () => t('Pill'), size: [150, 60], label: [8, 0, 84, 100],
    outline({ width, height }, path) {
      const corners = [{ x: 0, y: 0 }, { x: width, y: 0 }, { x: width, y: height }, { x: 0, y: height }]
      traceCorners(path, corners, Math.min(width, height) / 2, true)
    },
  },
  parallelogram: {
    name: () => t('Parallelogram'), size: [170, 90], label: [14, 0, 72, 100],
    outline: polygon([0.16, 0], [1, 0], [0.84, 1], [0, 1]),
  },
  trapezoid: {
    name: () => t('Trapezoid'), size: [170, 90], label: [14, 0, 72, 100],
    outline: polygon([0.16, 0], [0.84, 0], [1, 1], [0, 1]),
  },
  hexagon: {
    name: () => t('Hexagon'), size: [160, 100], label: [14, 5, 72, 90],
    outline: polygon([0.18, 0], [0.82, 0], [1, 0.5], [0.82, 1], [0.18, 1], [0, 0.5]),
  },
  cylinder: {
    name: () => t('Cylinder'), size: [120, 130], label: [0, 24, 100, 68],
    outline: around([0, 12], [0, -4, 100, -4, 100, 12], [100, 88], [100, 104, 0, 104, 0, 88]),
    detail: through([0, 12], [0, 28, 100, 28, 100, 12]),
  },
  queue: {
    name: () => t('Queue'), size: [180, 70], label: [5, 0, 76, 100],
    outline: around([9, 0], [91, 0], [103, 0, 103, 100, 91, 100], [9, 100], [-3, 100, -3, 0, 9, 0]),
    detail: through([91, 0], [79, 0, 79, 100, 91, 100]),
  },
  document: {
    name: () => t('Document'), size: [140, 100], label: [0, 0, 100, 80],
    outline: around([0, 0], [100, 0], [100, 88], [62, 58, 38, 120, 0, 90]),
  },
  subroutine: {
    name: () => t('Subroutine'), size: [170, 90], label: [9, 0, 82, 100],
    outline: boxOutline,
    detail: all(through([9, 0], [9, 100]), through([91, 0], [91, 100])),
  },
  cloud: {
    name: () => t('Cloud'), size: [180, 120], label: [12, 34, 76, 58],
    outline: around(
      [20, 100], [-5, 100, -7, 48, 17, 42], [17, -6, 58, -14, 67, 24], [80, 14, 91, 30, 87, 46],
      [106, 56, 103, 100, 81, 100],
    ),
  },
  person: {
    name: () => t('Person'), size: [130, 140], label: [3, 42, 94, 58],
    outline: around(
      [50, 0], [74, 0, 74, 36, 50, 38], [82, 38], [93, 38, 100, 45, 100, 55], [100, 100], [0, 100], [0, 55],
      [0, 45, 7, 38, 18, 38], [50, 38], [26, 36, 26, 0, 50, 0],
    ),
    body(shape, path) {
      const { width, height } = shape
      const radius = Math.min(height * 0.18, width / 2)
      traceEllipse(path, { x: width / 2, y: height * 0.36 - radius }, radius, radius)
      around([18, 38], [82, 38], [93, 38, 100, 45, 100, 55], [100, 100], [0, 100], [0, 55], [0, 45, 7, 38, 18, 38])(shape, path)
    },
  },
  star: {
    name: () => t('Star shape'), size: [140, 133], label: [22, 34, 56, 44],
    outline: polygon(...STAR_CORNERS),
  },
  'block-arrow': {
    name: () => t('Block arrow'), size: [170, 100], label: [0, 24, 84, 52],
    outline: polygon([0, 0.24], [0.68, 0.24], [0.68, 0], [1, 0.5], [0.68, 1], [0.68, 0.76], [0, 0.76]),
  },
  'speech-bubble': {
    name: () => t('Speech bubble'), size: [170, 120], label: [2, 0, 96, 78],
    outline: around(
      [9, 0], [91, 0], [96, 0, 100, 5, 100, 12], [100, 66], [100, 73, 96, 78, 91, 78], [40, 78], [18, 100], [23, 78],
      [9, 78], [4, 78, 0, 73, 0, 66], [0, 12], [0, 5, 4, 0, 9, 0],
    ),
  },
  brace: {
    name: () => t('Brace'), size: [150, 160], label: [20, 0, 80, 100],
    outline: boxOutline,
    kind: {
      figures(shape, look) {
        const curl = through([0, 0], [10, 0, 9, 4, 9, 14], [9, 38], [9, 46, 11, 50, 18, 50], [11, 50, 9, 54, 9, 62], [9, 86], [9, 96, 10, 100, 0, 100])
        return [lineFigure(shape, (path) => curl(shape, path), look)]
      },
    },
  },
  lifeline: {
    name: () => t('Lifeline'), size: [140, 400], label: [0, 0, 100, 100],
    outline(shape, path) {
      const [{ width, height }, head] = [shape, headOf(shape)]
      const corners = [[0, 0], [width, 0], [width, head], [width / 2, head], [width / 2, height], [width / 2, head], [0, head]]
      traceCorners(path, corners.map(([x = 0, y = 0]) => ({ x, y })), 0, true)
    },
    kind: { ...LIFELINE, sample: sampleOf(all(around([0, 0], [100, 0], [100, 35], [0, 35]), through([50, 35], [50, 100]))) },
  },
  class: {
    name: () => t('Class'), size: [180, 140], label: [2, 0, 96, 100],
    outline: boxOutline,
    detail: traceCompartments,
    kind: {
      firstStyle: { align: 'start', verticalAlign: 'start', fontSize: 16 },
      sample: sampleOf(all(boxOutline, through([0, 30], [100, 30]), through([0, 65], [100, 65]))),
    },
  },
}

function kindFrom({ name, size: [width, height], label, outline, detail, body, kind }: Stencil): ShapeKind {
  const [x = 0, y = 0, across = 1, down = 1] = label.map((hundredths) => hundredths / 100)
  const labelArea: Box = { x, y, width: across, height: down }
  return {
    ...closedShape({ name, outline, labelArea, hasCorners: false }),
    firstSize: { width, height },
    figures: (shape, look) => [
      ...outlineFigures(shape, (path) => (body ?? outline)(shape, path), look),
      ...(detail ? [lineFigure(shape, (path) => detail(shape, path), look)] : []),
    ],
    ...kind,
  }
}

export const STENCIL_FORMS = {
  ...Object.fromEntries(Object.entries(STENCILS).map(([type, stencil]) => [type, kindFrom(stencil)])),
  icon: ICON_FORM,
} as Record<StencilType | 'icon', ShapeKind>
