import type { Point } from '../../core/board/geometry/point'

const FADE_MILLISECONDS = 700
const MAX_POINTS = 120

interface Trail {
  points: (Point & { readonly at: number })[]
  isLit: boolean
}

/** Where each laser has lately been. */
export class Trails {
  private readonly byPerson = new Map<string, Trail>()

  /** Takes where every laser that is on points now. True if that changes anything. */
  point(lasers: ReadonlyMap<string, Point>, now: number): boolean {
    let isChanged = false
    for (const [person, trail] of this.byPerson) {
      if (!trail.isLit || lasers.has(person)) continue
      trail.isLit = false
      isChanged = true
    }
    for (const [person, { x, y }] of lasers) {
      const known = this.byPerson.get(person)
      const points = known?.isLit ? known.points : []
      if (points.at(-1)?.x === x && points.at(-1)?.y === y) continue
      this.byPerson.set(person, { points: [...points.slice(-MAX_POINTS), { x, y, at: now }], isLit: true })
      isChanged = true
    }
    return isChanged
  }

  /** What is left of each trail. A laser that is held still keeps its dot. */
  fade(now: number): { trails: Point[][]; isFading: boolean } {
    for (const [person, trail] of this.byPerson) {
      const head = trail.isLit && trail.points.at(-1)
      trail.points = trail.points.filter((point) => point === head || now - point.at < FADE_MILLISECONDS)
      if (trail.points.length === 0) this.byPerson.delete(person)
    }
    const all = [...this.byPerson.values()]
    return {
      trails: all.map(({ points }) => points),
      isFading: all.some(({ points, isLit }) => !isLit || points.length > 1),
    }
  }
}
