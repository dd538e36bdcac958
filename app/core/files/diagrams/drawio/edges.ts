import { boundsOfBox, type Box } from '../../../board/geometry/bounds'
import { add, clamp, ORIGIN, type Point } from '../../../board/geometry/point'
import { firstOf, lastOf, lengthOf, pointAlong } from '../../../board/geometry/polyline'
import { newId } from '../../../board/new-id'
import { middleOf, pointAt, shareAt } from '../../../board/placement'
import type { Head } from '../../../board/style'
import type { FileShape } from '../../drawing'
import { between, freeEnd, tiedEnd, type End } from '../diagram'
import { table } from '../lenient'
import type { Cell } from './cells'
import { labelOf, textIn } from './labels'
import type { Style } from './style'

/** A vertex that an edge can end at: its own box on the page, and the shape that it became, if any. */
export interface Terminal {
  readonly box: Box
  readonly style: Style
  readonly shape?: FileShape
}

const HEADS = table<Head>({
  ...{ none: 'none', open: 'arrow', openThin: 'arrow', openAsync: 'arrow', dash: 'bar', baseDash: 'bar' },
  ...{ oval: 'circle', circle: 'circle-outline', diamond: 'diamond', diamondThin: 'diamond' },
  ...{ ERone: 'one', ERmandOne: 'exactly-one', ERmany: 'many', ERoneToMany: 'one-or-many' },
  ...{ ERzeroToOne: 'zero-or-one', ERzeroToMany: 'zero-or-many' },
})
const HOLLOW = table<Head>({
  triangle: 'triangle-outline',
  circle: 'circle-outline',
  diamond: 'diamond-outline',
})

function headOf(style: Style, end: 'start' | 'end'): Head {
  const head = HEADS.get(style.get(`${end}Arrow`) ?? (end === 'start' ? 'none' : '')) ?? 'triangle'
  return (!style.isOn(`${end}Fill`, true) && HOLLOW.get(head)) || head
}

function endAt({ shape }: Terminal, point: Point): End {
  if (!shape || shape.points) return freeEnd(point)
  const { x = 0, y = 0, width = 0, height = 0, angle = 0 } = shape
  return tiedEnd(shape, shareAt({ x, y, width, height, angle }, point), true)
}

/** An end that does not depend on the rest of the edge: a free one, or one at a connection point. */
function fixedEnd(
  terminal: Terminal | undefined,
  style: Style,
  side: 'exit' | 'entry',
  free: Point,
): End | null {
  if (!terminal) return freeEnd(free)
  if (style.get(`${side}X`) === undefined || style.get(`${side}Y`) === undefined) return null
  const share = { x: style.number(`${side}X`), y: style.number(`${side}Y`) }
  const offset = { x: style.number(`${side}Dx`), y: style.number(`${side}Dy`) }
  const angle = (terminal.style.number('rotation') / 180) * Math.PI
  return endAt(terminal, add(pointAt({ ...terminal.box, angle }, share), offset))
}

/** An end that finds its own place on a vertex, on the way to `next`. */
function floatingEnd(terminal: Terminal, next: Point, isSquare: boolean): End {
  const { box, style, shape } = terminal
  const [{ minX, minY, maxX, maxY }, middle] = [boundsOfBox(box), middleOf(box)]
  const nearest = { x: clamp(next.x, minX, maxX), y: clamp(next.y, minY, maxY) }
  if (style.shape === 'umlLifeline') return endAt(terminal, { x: middle.x, y: nearest.y })
  const isLevel = nearest.x === next.x || nearest.y === next.y
  if (isSquare && !isLevel) return endAt(terminal, { x: nearest.x, y: middle.y })
  const meetsSquarely = isSquare || style.get('perimeter') === 'orthogonalPerimeter'
  return meetsSquarely || !shape || shape.points ? endAt(terminal, nearest) : tiedEnd(shape)
}

/** Puts a corner between any two points that are not level, so that each segment is upright or flat. */
function squared(points: readonly Point[], startsFlat: boolean): Point[] {
  const course = [firstOf(points)]
  let isFlat = startsFlat
  for (const point of points.slice(1)) {
    const last = lastOf(course)
    const [across, down] = [Math.abs(point.x - last.x) >= 1, Math.abs(point.y - last.y) >= 1]
    if (across && down) course.push(isFlat ? { x: point.x, y: last.y } : { x: last.x, y: point.y })
    else if (across || down) isFlat = down
    else continue
    course.push(point)
  }
  return course
}

/** Where a label lies along its edge, from 0 to 1. */
const shareOf = ({ box }: Cell): number => clamp((box.x + 1) / 2, 0, 1)

/** An edge's arrow, and then a text for each of its labels beyond the one that an arrow holds. */
export function shapesOfEdge(
  edge: Cell,
  origin: Point,
  [source, target]: readonly (Terminal | undefined)[],
  children: readonly Cell[],
): FileShape[] {
  const { style, named } = edge
  const isElbow = /orthogonal|elbow|segment|entityRelation/i.test(style.get('edgeStyle') ?? '')
  let bends = edge.bends.map((point) => add(point, origin))
  const isSquare = isElbow && bends.length > 0
  const fixedStart = fixedEnd(source, style, 'exit', add(named.get('sourcePoint') ?? ORIGIN, origin))
  const fixedFinish = fixedEnd(target, style, 'entry', add(named.get('targetPoint') ?? ORIGIN, origin))
  const aimOf = (fixed: End | null, terminal?: Terminal): Point =>
    fixed?.point ?? middleOf((terminal as Terminal).box)
  const start =
    fixedStart ?? floatingEnd(source as Terminal, bends[0] ?? aimOf(fixedFinish, target), isSquare)
  const end =
    fixedFinish ?? floatingEnd(target as Terminal, bends.at(-1) ?? aimOf(fixedStart, source), isSquare)
  if (isSquare) {
    const { minY = NaN, maxY = NaN } = source ? boundsOfBox(source.box) : {}
    const startsFlat = Math.abs(start.point.y - minY) >= 1 && Math.abs(start.point.y - maxY) >= 1
    bends = squared([start.point, ...bends, end.point], startsFlat).slice(1, -1)
  }

  const labels = [edge, ...children]
    .map((cell) => ({ cell, label: labelOf(cell) }))
    .filter(({ label }) => label.text)
    .sort((a, b) => Math.abs(shareOf(a.cell) - 0.5) - Math.abs(shareOf(b.cell) - 0.5))
  const [main, ...others] = labels
  const outside = (own: End, next: Point, terminal?: Terminal): Point =>
    terminal && !own.binding?.exact ? floatingEnd(terminal, next, true).point : own.point
  const course = [
    outside(start, bends[0] ?? end.point, source),
    ...bends,
    outside(end, bends.at(-1) ?? start.point, target),
  ]
  const texts = others.map(({ cell, label }) => {
    const spot = add(pointAlong(course, lengthOf(course) * shareOf(cell)), cell.named.get('offset') ?? ORIGIN)
    return textIn({ ...spot, width: 0, height: 0 }, label)
  })
  const isCurved = style.isOn('curved') && bends.length > 0
  const arrow: FileShape = {
    ...{ id: newId(), type: 'arrow', ...between(start, bends, end), ...style.line() },
    ...{ route: isElbow ? 'elbow' : isCurved ? 'curved' : 'straight' },
    ...{ startHead: headOf(style, 'start'), endHead: headOf(style, 'end') },
    ...(main && {
      ...main.label,
      align: 'center',
      labelAt: shareOf(main.cell) === 0.5 ? null : shareOf(main.cell),
    }),
  }
  return [arrow, ...texts]
}
