import { equalityDeep } from 'lib0/function'
import RBush from 'rbush'
import { expectAsset } from '../drawing/pending-assets'
import { overlaps, type Bounds } from '../geometry/bounds'
import { kindOf } from '../kinds'
import { nextTask } from '../next-task'
import type { SettledShapes } from '../settled-shapes'
import { compareOrder, type Shape } from '../shape'
import type { ShapeChange, ShapeIndex } from '../shape-index'
import type { MeasureText } from '../text/fonts'
import type { ElbowWay } from './elbow-way'
import { isObstacle, Surroundings, type Scene } from './surroundings'
import { findWay, labelled, routed } from './tidy'

type Step = 'way' | 'route' | 'label'

/** How many arrows are done in one go, which takes some tens of milliseconds. The rest follow in later tasks. */
const AT_ONCE = { routes: 100, labels: 400 }

/** The area that one step of an arrow's tidying looked at. */
interface Watch extends Bounds {
  readonly arrow: Arrow
  readonly step: Step
}

interface Arrow {
  /** As it follows from its own ends. */
  readonly plain: Shape
  /** Undefined while it is to be looked for. */
  way: ElbowWay | null | undefined
  routed: Shape
  readonly watches: Map<Step, Watch>
}

/** Arrows that wait for a step, taken oldest first. */
class Backlog {
  private waiting = new Set<Arrow>()
  /** Newest first, and kept only while the arrows are being taken. */
  private sorted: Arrow[] | null = null

  add(arrow: Arrow): void {
    if (this.waiting.has(arrow)) return
    this.waiting.add(arrow)
    this.sorted?.splice(
      this.sorted.findLastIndex(({ plain }) => compareOrder(plain, arrow.plain) > 0) + 1,
      0,
      arrow,
    )
  }

  delete(arrow: Arrow): void {
    this.waiting.delete(arrow)
  }

  get size(): number {
    return this.waiting.size
  }

  /** Takes no more than `most`. Returns whether that was all. */
  drain(most: number, visit: (arrow: Arrow) => void): boolean {
    const sorted = (this.sorted = [...this.waiting].sort((a, b) => compareOrder(b.plain, a.plain)))
    for (let left = most; left > 0; left--) {
      const arrow = sorted.pop()
      if (!arrow) break
      visit(arrow)
    }
    this.waiting = new Set(sorted)
    this.sorted = null
    return sorted.length === 0
  }
}

const geometryOf = ({ x, y, points, course, label }: Shape): unknown => [
  x,
  y,
  points,
  course,
  label?.x,
  label?.y,
]
const isDrawnAlike = (a: Shape, b: Shape): boolean => a === b || equalityDeep(geometryOf(a), geometryOf(b))

/**
 * Keeps a board's arrows clear of shapes and of each other. An arrow depends only on shapes and on older arrows, so
 * the outcome follows from the board's state alone. A change redoes just the steps that had looked at its place.
 */
export class Tidier {
  private readonly arrows = new Map<string, Arrow>()
  private readonly watches = new RBush<Watch>()
  private readonly toRoute = new Backlog()
  private readonly toLabel = new Backlog()
  private readonly scene: Scene
  private isResuming = false

  constructor(
    private readonly shapes: SettledShapes,
    private readonly index: ShapeIndex,
    private readonly measure: MeasureText,
    /** Calls `start` again, and announces what it gives. */
    private readonly resume: () => void,
  ) {
    this.scene = {
      get: shapes.get,
      search: (area) => index.search(area),
      arrowsAt: (id) => this.tiedTo(id).map(({ plain }) => plain),
    }
  }

  /** Tidies every arrow that it does not know yet, and gives `changes` with its own added. */
  start(changes: readonly ShapeChange[]): readonly ShapeChange[] {
    for (const shape of this.shapes.byId.values()) if (!this.arrows.has(shape.id)) this.admit(shape)
    return this.catchUp(changes)
  }

  /** Tidies after changes that the index already has, and gives those with its own added. */
  update(changes: readonly ShapeChange[]): readonly ShapeChange[] {
    for (const { before, after } of changes) {
      if (before) this.dismiss(before.id)
      if (after) this.admit(after)
    }
    const pairs = new Set<string>()
    for (const { before, after } of changes)
      for (const shape of [before, after]) {
        if (!shape || !(shape.points || isObstacle(shape))) continue
        this.disturb(shape, (step) => step !== 'way' || !shape.points)
        if (shape.start && shape.end) pairs.add(shape.start.shape).add(shape.end.shape)
      }
    // Arrows between the same two shapes make room for each other.
    for (const id of pairs)
      for (const arrow of this.tiedTo(id)) {
        const { start, end } = arrow.plain
        if (start && end && pairs.has(start.shape) && pairs.has(end.shape)) this.toRoute.add(arrow)
      }
    return this.catchUp(changes)
  }

  private catchUp(changes: readonly ShapeChange[]): readonly ShapeChange[] {
    const made = new Map<string, ShapeChange>()
    const put = (after: Shape): Shape => {
      const before = this.shapes.get(after.id) as Shape
      this.shapes.byId.set(after.id, after)
      this.index.update([{ before, after }])
      made.set(after.id, { before: made.get(after.id)?.before ?? before, after })
      return before
    }
    // A change to more arrows than one go can tidy has taken long enough already.
    const isPutOff = changes.length > 0 && this.toRoute.size > AT_ONCE.routes
    const isDone =
      !isPutOff &&
      this.toRoute.drain(AT_ONCE.routes, (arrow) => this.route(arrow, put)) &&
      this.toLabel.drain(AT_ONCE.labels, (arrow) => this.label(arrow, put))
    if (!isDone && !this.isResuming) expectAsset(this.resumeLater())
    if (made.size === 0) return changes
    const merged = changes.map((change) => {
      const own = change.after && made.get(change.after.id)
      if (own?.after) made.delete(own.after.id)
      return own ? { before: change.before, after: own.after } : change
    })
    return [...merged, ...made.values()]
  }

  /** It counts as an asset that is on its way, so that an export waits for it. */
  private async resumeLater(): Promise<false> {
    this.isResuming = true
    await nextTask()
    this.isResuming = false
    this.resume()
    return false
  }

  /** Drafts with their arrows as they would be tidied, were they and the `moved` shapes on the board. Other arrows stay put. */
  preview(drafts: readonly Shape[], moved: readonly Shape[] = []): Shape[] {
    const shown = new Map([...moved, ...drafts].map((shape) => [shape.id, shape]))
    const drafted = new Set(drafts.map(({ id }) => id))
    // One that is being drawn will be the newest.
    const lines = drafts
      .filter((draft) => kindOf(draft).tiesEnds)
      .map((draft) => (this.arrows.has(draft.id) ? draft : { ...draft, order: '~' }))
      .sort(compareOrder)
    const scene: Scene = {
      get: (id) => shown.get(id) ?? this.shapes.get(id),
      search: (area) => {
        const found = this.index.search(area).filter(({ id }) => !shown.has(id))
        for (const shape of shown.values()) if (overlaps(shape, area)) found.push(shape)
        return found
      },
      arrowsAt: (id) => [
        ...this.scene.arrowsAt(id).filter((arrow) => !drafted.has(arrow.id)),
        ...lines.filter(({ start, end }) => start?.shape === id || end?.shape === id),
      ],
    }
    const near = new Surroundings(scene)
    for (const line of lines)
      shown.set(line.id, routed(line, findWay(line, scene, near), scene, near, this.measure))
    for (const { id } of lines) shown.set(id, labelled(shown.get(id) as Shape, scene, near))
    return drafts.map((draft) => shown.get(draft.id) ?? draft)
  }

  private tiedTo(id: string): Arrow[] {
    const tied = [...this.shapes.dependencies.dependentsOf(id)].flatMap((one) => this.arrows.get(one) ?? [])
    return tied.filter(({ plain }) => plain.start?.shape === id || plain.end?.shape === id)
  }

  private admit(plain: Shape): void {
    if (!plain.points || !kindOf(plain).tiesEnds) return
    const arrow = { plain, way: undefined, routed: plain, watches: new Map<Step, Watch>() }
    this.arrows.set(plain.id, arrow)
    this.toRoute.add(arrow)
    if (plain.label) this.toLabel.add(arrow)
  }

  private dismiss(id: string): void {
    const arrow = this.arrows.get(id)
    if (!arrow) return
    for (const watch of arrow.watches.values()) this.watches.remove(watch)
    for (const backlog of [this.toRoute, this.toLabel]) backlog.delete(arrow)
    this.arrows.delete(id)
  }

  /** Has the steps that looked at an area done again, of those that `heeds` picks. */
  private disturb(area: Bounds, heeds: (step: Step, arrow: Shape) => boolean): void {
    for (const { arrow, step } of this.watches.search(area)) {
      if (!heeds(step, arrow.plain)) continue
      if (step === 'way') arrow.way = undefined
      ;(step === 'label' ? this.toLabel : this.toRoute).add(arrow)
    }
  }

  private watching<Result>(arrow: Arrow, step: Step, work: (near: Surroundings) => Result): Result {
    const near = new Surroundings(this.scene)
    const result = work(near)
    const earlier = arrow.watches.get(step)
    if (earlier) this.watches.remove(earlier)
    arrow.watches.delete(step)
    if (near.seen) {
      const { minX, minY, maxX, maxY } = near.seen
      const watch = { minX, minY, maxX, maxY, arrow, step }
      arrow.watches.set(step, watch)
      this.watches.insert(watch)
    }
    return result
  }

  private route(arrow: Arrow, put: (shape: Shape) => Shape): void {
    const { plain } = arrow
    if (arrow.way === undefined)
      arrow.way = this.watching(arrow, 'way', (near) => findWay(plain, this.scene, near))
    const { way } = arrow
    const after = this.watching(arrow, 'route', (near) => routed(plain, way, this.scene, near, this.measure))
    if (isDrawnAlike(after, arrow.routed)) return
    arrow.routed = after
    if (after.label) this.toLabel.add(arrow)
    for (const area of [put(after), after])
      this.disturb(
        area,
        (step, other) => step === 'label' || (step === 'route' && compareOrder(plain, other) < 0),
      )
  }

  private label(arrow: Arrow, put: (shape: Shape) => Shape): void {
    const after = this.watching(arrow, 'label', (near) => labelled(arrow.routed, this.scene, near))
    if (isDrawnAlike(after, this.shapes.get(after.id) as Shape)) return
    for (const area of [put(after), after])
      this.disturb(area, (step, other) => step === 'label' && compareOrder(after, other) < 0)
  }
}
