import { pointsOf } from '../../app/core/board/placement'

const segmentsOf = (points) => points.slice(1).map((to, index) => [points[index], to])
const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height

export const routeOf = (arrow) => pointsOf({ ...arrow, points: arrow.course ?? arrow.points })
export const labelOf = ({ x, y, label }) => ({
  x: x + label.x,
  y: y + label.y,
  width: label.width,
  height: label.height,
})

const boxOf = ([a, b]) => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x),
  height: Math.abs(a.y - b.y),
})
const grown = ({ x, y, width, height }, by) => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
})

/** What someone would have to repair by hand in a diagram of boxes and elbow arrows, as sentences. */
export function faultsOf(shapes) {
  const arrows = shapes.filter(({ type }) => type === 'arrow')
  const boxes = shapes.filter(({ type, points }) => type !== 'frame' && !points)
  const legsOf = (arrow) => segmentsOf(routeOf(arrow)).map(boxOf)
  const faults = []
  arrows.forEach((arrow, index) => {
    const fault = (what, other = {}) => faults.push(`${arrow.id} ${what} ${other.id ?? ''}`)
    const legs = legsOf(arrow)
    if (legs.some(({ width, height }) => Math.min(width, height) > 0.01)) fault('slants')
    for (const box of boxes) {
      if (legs.some((leg) => overlap(leg, grown(box, -0.5)))) fault('crosses', box)
      if (arrow.label && overlap(labelOf(arrow), box)) fault('has its label on', box)
    }
    for (const other of arrows) {
      const head = grown(boxOf([routeOf(other).at(-1), routeOf(other).at(-1)]), 6)
      if (arrow.label && overlap(labelOf(arrow), head)) fault('has its label on the head of', other)
    }
    for (const other of arrows.slice(0, index)) {
      if (arrow.label && other.label && overlap(labelOf(arrow), labelOf(other)))
        fault('has its label on that of', other)
      const runsAlong = (a, b) =>
        a.width > a.height === b.width > b.height && overlap(grown(a, 1), grown(b, 1))
      if (legs.some((a) => legsOf(other).some((b) => runsAlong(a, b)))) fault('lies on', other)
    }
  })
  return faults
}
