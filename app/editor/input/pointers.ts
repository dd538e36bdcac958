import { atom } from 'nanostores'
import { clamp, distance, type Point } from '../../core/board/geometry/point'
import { shapeAt } from '../../core/board/hit-test'
import type { Cancel } from '../frame-clock'
import { NO_TOOL_OVERLAY, type Parts } from '../parts'
import { reportingRefusal } from '../refusals'
import { TOOLS, type Tools } from '../tools'
import type { Drag, Tool } from '../tools/tool'
import { EdgeScroll } from './edge-scroll'
import type { Modifiers, Pointer, PointerInput, WheelInput } from './events'
import { startPinch } from './pinch'

const REACH_PIXELS = { mouse: 8, pen: 10, touch: 16 }
const DOUBLE_CLICK_MILLISECONDS = 400
const LONG_PRESS_MILLISECONDS = 550
/** What one finger did this soon before a second lands was the start of a pinch. */
const PINCH_GRACE_MILLISECONDS = 350

interface Dragging {
  readonly name: 'dragging'
  readonly drag: Drag
  readonly first: Pointer
  readonly cancelLongPress: Cancel | undefined
  last: PointerInput
  hasMoved: boolean
}

type State =
  | { readonly name: 'idle' }
  | Dragging
  | { readonly name: 'pinching'; readonly follow: (first: Point, second: Point) => void }

const IDLE: State = { name: 'idle' }

/** Decides what each mouse, finger and pen is doing, and hands that to the chosen tool. */
export class Pointers {
  /** Where the pointer is on the board, while it is over the canvas. */
  readonly position = atom<Point | null>(null)
  /** The space bar is down, so that any drag pans. */
  readonly spaceHeld = atom(false)
  /** A tool has a pointer, or had until just now. Panels wait, so that a drag's first frame is not their turn. */
  readonly isPressed = atom(false)
  private state: State = IDLE
  private readonly fingers = new Map<number, Point>()
  private readonly edgeScroll: EdgeScroll
  private lastClick: Pointer | null = null
  private hasSeenPen = false
  private screen: Point | null = null

  constructor(
    private readonly parts: Parts,
    private readonly tools: Tools,
  ) {
    this.edgeScroll = new EdgeScroll(parts.view, parts.clock)
    // The board can move under a pointer that is still.
    parts.view.camera.listen(() => {
      this.pointAt(this.screen)
      this.repeatMove({})
    })
    parts.tool.listen((chosen, previous) => {
      this.end('release')
      if (previous) tools[previous].finish?.()
      // Finishing a shape goes back to the select tool, but this choice came later.
      parts.tool.set(chosen)
      parts.toolOverlay.set(NO_TOOL_OVERLAY)
    })
  }

  get isDragging(): boolean {
    return this.state.name === 'dragging'
  }

  down(input: PointerInput): void {
    if (input.device === 'pen') this.welcomePen()
    if (input.device === 'touch' && !this.acceptFinger(input)) return
    // The same pointer cannot go down twice, so its release was lost on the way.
    if (this.state.name === 'dragging' && this.state.first.id === input.id) this.end('release')
    if (this.state.name !== 'idle' || input.button === 'secondary') return

    const first = this.pointerFor(input, this.isSecondClick(input))
    const tool = this.toolFor(input)
    this.isPressed.set(true)
    if (tool !== this.tools.hand) this.parts.text.finish()
    this.pointAt(input.screen)
    const cancelLongPress =
      (input.device === 'touch' && !this.marks()) || (input.device === 'pen' && tool === this.tools.select)
        ? this.parts.clock.after(LONG_PRESS_MILLISECONDS, () => this.openMenu(input))
        : undefined
    this.state = {
      name: 'dragging',
      drag: tool.press(first),
      first,
      last: input,
      hasMoved: false,
      cancelLongPress,
    }
  }

  move(input: PointerInput): void {
    if (input.device === 'pen' && !this.hasSeenPen) this.welcomePen()
    const { state, fingers } = this
    if (input.device === 'touch' && fingers.has(input.id)) fingers.set(input.id, input.screen)
    if (state.name === 'pinching') {
      const [first, second] = fingers.values()
      if (first && second) state.follow(first, second)
    } else if (state.name === 'dragging') {
      if (input.id === state.first.id) this.drag(state, input)
    } else if (input.device !== 'touch' && !this.parts.board.pace.isBehind) {
      this.pointAt(input.screen)
      this.toolFor(input).hover?.(this.pointerFor(input, false))
    }
  }

  up(input: PointerInput): void {
    const { state } = this
    if (state.name === 'dragging' && input.id === state.first.id) {
      if (distance(input.screen, state.last.screen) > 0)
        this.drag(state, { ...input, pressure: state.last.pressure })
      const hasRested = input.device === 'touch' && input.time - state.first.time >= LONG_PRESS_MILLISECONDS
      if (hasRested && this.marks()) this.openMenu(input)
      this.lastClick = state.hasMoved || state.first.isDouble ? null : state.first
    }
    this.lift(input.id)
  }

  /** The browser took a pointer away. What it had drawn is kept. */
  lift(id: number): void {
    const wasFinger = this.fingers.delete(id)
    if (this.state.name === 'dragging' && id === this.state.first.id) this.end('release', true)
    else if (this.state.name === 'pinching' && wasFinger) this.pinch()
  }

  leave(): void {
    if (this.state.name !== 'idle') return
    this.pointAt(null)
    this.tools[this.parts.tool.get()].leave?.()
  }

  wheel({ screen, delta, zooms }: WheelInput): void {
    const { view, toolOverlay } = this.parts
    // What the pointer was over is moving away, and its outline would be painted again on every frame.
    if (!this.isDragging && toolOverlay.get().outlined) toolOverlay.set(NO_TOOL_OVERLAY)
    // A pinch on a trackpad sends small steps and a wheel large ones; the cap makes both feel alike.
    if (zooms) view.hold(view.toBoard(screen), screen, view.zoom * Math.exp(-clamp(delta.y, -20, 20) / 100))
    else view.panBy(delta)
  }

  modifiersChanged(modifiers: Modifiers): void {
    this.repeatMove(modifiers)
  }

  /** Selects what is at a screen point, unless it is selected already, and asks for the context menu. */
  openMenu(input: Pick<PointerInput, 'screen' | 'device'>): void {
    const { board, view, selection, events, text, tool } = this.parts
    if (this.state.name === 'dragging' && this.state.hasMoved) return
    this.end('cancel')
    text.finish()
    const point = view.toBoard(input.screen)
    const shape = shapeAt(board, point, REACH_PIXELS[input.device] / view.zoom)
    if (shape) tool.set('select')
    if (shape && !selection.now.ids.has(shape.id)) selection.set(selection.withGroups([shape]))
    this.pointAt(input.screen)
    events.emit('menu', input.screen)
  }

  /** Commits whatever is under way, as when the tab is hidden. */
  interrupt(): void {
    this.end('release')
    this.tools[this.parts.tool.get()].finish?.()
    this.fingers.clear()
    this.spaceHeld.set(false)
    this.state = IDLE
  }

  /** Drops the drag under way and stores nothing, for when the board can no longer be changed. */
  abandon(): void {
    this.tools[this.parts.tool.get()].abandon?.()
    this.end('abandon')
    this.parts.toolOverlay.set(NO_TOOL_OVERLAY)
  }

  /** Drops the drag under way, or ends a line of several clicks. False if there was neither. */
  escape(): boolean {
    if (this.state.name !== 'dragging') return this.tools[this.parts.tool.get()].finish?.() ?? false
    this.end('cancel')
    return true
  }

  /** With such a tool a resting finger may be about to draw, so the menu waits until it lifts. */
  private marks(): boolean {
    return TOOLS[this.parts.tool.get()].role !== 'looks'
  }

  private pointAt(screen: Point | null): void {
    this.screen = screen
    this.position.set(screen && this.parts.view.toBoard(screen))
  }

  private toolFor({ button }: PointerInput): Tool {
    if (button === 'middle' || this.spaceHeld.get()) return this.tools.hand
    return this.tools[button === 'eraser' && this.parts.editable.get() ? 'eraser' : this.parts.tool.get()]
  }

  private pointerFor(input: PointerInput, isDouble: boolean): Pointer {
    const { view } = this.parts
    return {
      ...input,
      point: view.toBoard(input.screen),
      reach: REACH_PIXELS[input.device] / view.zoom,
      isDouble,
    }
  }

  private isSecondClick({ time, screen, device }: PointerInput): boolean {
    const last = this.lastClick
    return (
      !!last &&
      time - last.time < DOUBLE_CLICK_MILLISECONDS &&
      distance(screen, last.screen) < REACH_PIXELS[device]
    )
  }

  /** A pen wins over any finger or palm that came down before it. */
  private welcomePen(): void {
    if (!this.hasSeenPen) this.parts.preferences.setKey('penOnly', true)
    this.hasSeenPen = true
    if (this.state.name === 'dragging' && this.state.first.device === 'touch') this.end('cancel')
    if (this.state.name === 'pinching') this.state = IDLE
    this.fingers.clear()
  }

  /** Starts a pinch if this is a second finger. True if the finger may use the tool. */
  private acceptFinger(input: PointerInput): boolean {
    const { state, fingers, parts } = this
    if (state.name === 'dragging' && state.first.device !== 'touch') return false
    fingers.set(input.id, input.screen)
    if (fingers.size === 1) return !parts.preferences.get().penOnly || parts.tool.get() === 'hand'
    if (state.name === 'dragging') {
      const wasMeant = state.hasMoved && input.time - state.first.time > PINCH_GRACE_MILLISECONDS
      this.end(wasMeant ? 'release' : 'cancel')
    }
    this.pinch()
    return false
  }

  private pinch(): void {
    const [first, second] = this.fingers.values()
    this.state =
      first && second ? { name: 'pinching', follow: startPinch(this.parts.view, first, second) } : IDLE
  }

  private drag(state: Dragging, input: PointerInput): void {
    state.last = input
    state.hasMoved ||= distance(input.screen, state.first.screen) > REACH_PIXELS[input.device] / 2
    const pointer = this.pointerFor(input, state.first.isDouble)
    if (state.hasMoved) state.cancelLongPress?.()
    if (state.hasMoved || state.drag.isFreehand) state.drag.move(pointer)
    if (state.hasMoved && !state.drag.isFreehand) this.edgeScroll.follow(input.screen)
    this.pointAt(input.screen)
  }

  private repeatMove(modifiers: Partial<Modifiers>): void {
    const { state } = this
    if (state.name === 'dragging' && !state.drag.isFreehand) this.drag(state, { ...state.last, ...modifiers })
  }

  private end(how: 'release' | 'cancel' | 'abandon', isLifted = false): void {
    const { state } = this
    const { pace } = this.parts.board
    if (state.name !== 'dragging') return
    this.state = IDLE
    state.cancelLongPress?.()
    this.edgeScroll.stop()
    if (how === 'release') reportingRefusal(this.parts.events, () => state.drag.release())
    else if (how === 'cancel') state.drag.cancel?.()
    // Whatever cuts a drag short goes on to use the board.
    if (!isLifted) pace.catchUp()
    // What the tool showed is on the board before it is taken off the screen.
    pace.whenShown(() => {
      this.parts.clock.after(0, () => this.isPressed.set(this.isDragging))
      this.parts.toolOverlay.set(this.tools[this.parts.tool.get()].resting?.() ?? NO_TOOL_OVERLAY)
    })
  }
}
