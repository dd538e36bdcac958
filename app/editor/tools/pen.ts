import { strokeFrom, type LiveInk } from '../../core/board/activity'
import { newId } from '../../core/board/new-id'
import { clamp, distance, lerp, type Point } from '../../core/board/geometry/point'
import { firstOf, lastOf } from '../../core/board/geometry/polyline'
import type { InkSample } from '../../core/board/ink'
import { LIMITS, type ShapeInput } from '../../core/board/shape'
import { DEFAULT_STYLE } from '../../core/board/style'
import type { Cancel } from '../frame-clock'
import type { Pointer, PointerSample } from '../input/events'
import type { Parts } from '../parts'
import { draftOverlay } from './drafting'
import type { Drag, Tool } from './tool'

const HOLD_MILLISECONDS = 650
/** A hand that is held still trembles within this. */
const HOLD_PIXELS = 5
const MIN_SHAPE_PIXELS = 44
const MIN_STEP_PIXELS = 0.75
/** Steps shorter than this are evened out; longer ones are followed exactly, so that quick ink does not lag. */
const JITTER_PIXELS = 9
const PRESSURE_EASING = 0.3

type Drawing = Pick<Parts, 'board' | 'view' | 'styles' | 'toolOverlay' | 'clock' | 'recognizer'>

/** One stroke, from the pen going down to its lifting. */
class Stroke implements Drag {
  readonly isFreehand = true
  private ink: LiveInk
  private readonly samples: InkSample[]
  private last: PointerSample
  private hold: { readonly at: Point; readonly cancel: Cancel } | null = null
  /** The shape that the stroke has turned into. */
  private shape: ShapeInput | null = null

  constructor(
    private readonly parts: Drawing,
    type: LiveInk['type'],
    private readonly first: Pointer,
  ) {
    const { stroke, strokeWidth, opacity, fixedWidth } = { ...DEFAULT_STYLE, ...parts.styles.forNew(type) }
    this.samples = [{ ...first.point, pressure: first.device === 'pen' ? first.pressure : 0.5 }]
    this.ink = {
      id: newId(),
      type,
      stroke,
      strokeWidth,
      opacity,
      fixedWidth,
      zoom: parts.view.zoom,
      samples: [],
    }
    this.last = first
    this.show()
  }

  move(pointer: Pointer): void {
    if (!this.hold || distance(this.hold.at, pointer.screen) > HOLD_PIXELS * (this.shape ? 3 : 1)) {
      this.hold?.cancel()
      this.hold = { at: pointer.screen, cancel: this.parts.clock.after(HOLD_MILLISECONDS, () => this.snap()) }
      this.shape = null
    }
    for (const sample of pointer.coalesced ?? [pointer]) this.extend(sample)
    if (!this.shape) this.show()
  }

  release(): void {
    this.cancel()
    // Evening out leaves the ink just short of where the pen lifted.
    const end = this.parts.view.toBoard(this.last.screen)
    const tip = this.samples.at(-1)
    if (tip && distance(tip, end) > 0) this.samples.push({ ...end, pressure: tip.pressure })
    this.parts.board.edit((edit) =>
      edit.add([this.shape ?? strokeFrom({ ...this.ink, samples: this.samples })]),
    )
  }

  cancel(): void {
    this.hold?.cancel()
  }

  private extend(sample: PointerSample): void {
    const tip = this.samples.at(-1)
    const step = distance(sample.screen, this.last.screen)
    if (!tip || step < MIN_STEP_PIXELS) return
    // Without a pressure sensor, a quick line runs thin as a real pen's does.
    const speed = step / Math.max(1, sample.time - this.last.time)
    const pressure = this.first.device === 'pen' ? sample.pressure : clamp(0.58 - speed * 0.09, 0.28, 0.58)
    const point = lerp(tip, this.parts.view.toBoard(sample.screen), clamp(step / JITTER_PIXELS, 0.4, 1))
    this.samples.push({ ...point, pressure: tip.pressure + (pressure - tip.pressure) * PRESSURE_EASING })
    this.last = sample
    if (this.samples.length >= LIMITS.inkSamples - 1) this.carryOnAsNewStroke()
  }

  private carryOnAsNewStroke(): void {
    this.parts.board.edit((edit) => edit.add([strokeFrom({ ...this.ink, samples: this.samples })]))
    this.samples.splice(0, this.samples.length - 1)
    this.ink = { ...this.ink, id: newId() }
  }

  private show(): void {
    const ink = { ...this.ink, samples: [...this.samples] }
    this.parts.toolOverlay.set({ ink, gesture: { kind: 'ink', ink } })
  }

  private snap(): void {
    const { board, view, toolOverlay, recognizer } = this.parts
    const found = recognizer.get()?.(this.samples, MIN_SHAPE_PIXELS / view.zoom)
    const { id, type, stroke, strokeWidth, opacity } = this.ink
    if (found && type === 'pen')
      this.shape = { ...found, id, stroke, opacity, strokeWidth: strokeWidth * 1.5 }
    else if (found?.type === 'line') {
      const ends = [firstOf(this.samples), lastOf(this.samples)].map(({ x, y }) => ({ x, y, pressure: 0.5 }))
      this.shape = strokeFrom({ ...this.ink, samples: ends })
    }
    if (this.shape) toolOverlay.set(draftOverlay(board, this.shape))
  }
}

export function penTool(parts: Drawing, type: string): Tool {
  return { press: (first) => new Stroke(parts, type === 'highlighter' ? type : 'pen', first) }
}
