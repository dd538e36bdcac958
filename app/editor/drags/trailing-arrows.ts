import { stretchElbow } from '../../core/board/elbow'
import { expand } from '../../core/board/geometry/bounds'
import { add, distance, ORIGIN, subtract, type Point } from '../../core/board/geometry/point'
import { firstOf, lastOf } from '../../core/board/geometry/polyline'
import type { Binding, Shape } from '../../core/board/shape'

/** This many elbows find their way afresh on each frame of a drag. */
const ROUTED_PER_FRAME = 4

/** The elbows that trail from dragged shapes. They take turns to be routed, and stretch their last route in between. */
export class TrailingArrows {
  /** Each as it was last routed and how far the drag had then come, the longest ago first. */
  private readonly routed: Map<string, { readonly arrow: Shape; readonly offset: Point }>

  constructor(
    arrows: readonly Shape[],
    private readonly dragged: ReadonlySet<string>,
  ) {
    const elbows = arrows.filter(({ course, points }) => course && points?.length === 2)
    this.routed = new Map(elbows.map((arrow) => [arrow.id, { arrow, offset: ORIGIN }]))
  }

  /** Those whose turn it is not, stretched to where the drag has come. One with no corner cannot stretch. */
  waiting(offset: Point): Shape[] {
    return [...this.routed.values()].slice(ROUTED_PER_FRAME).flatMap(({ arrow, offset: then }) => {
      const { course, start, end } = arrow
      if (!course || course.length < 3) return []
      const step = subtract(offset, then)
      const follow = (point: Point, tie: Binding | null): Point =>
        tie && this.dragged.has(tie.shape) ? add(point, step) : point
      const stretched = stretchElbow(course, follow(firstOf(course), start), follow(lastOf(course), end))
      return { ...arrow, ...expand(arrow, distance(offset, then)), course: stretched, clip: null }
    })
  }

  noteRouted(arrows: readonly Shape[], offset: Point): void {
    for (const arrow of arrows) if (this.routed.delete(arrow.id)) this.routed.set(arrow.id, { arrow, offset })
  }
}
