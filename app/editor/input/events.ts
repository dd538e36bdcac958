import type { Point } from '../../core/board/geometry/point'

export interface Modifiers {
  readonly shift: boolean
  readonly alt: boolean
  /** Ctrl, or Cmd on a Mac. */
  readonly mod: boolean
}

export interface PointerSample {
  readonly screen: Point
  readonly pressure: number
  /** In milliseconds. */
  readonly time: number
}

/** A pointer event, free of the DOM. */
export interface PointerInput extends PointerSample, Modifiers {
  readonly id: number
  readonly device: 'mouse' | 'touch' | 'pen'
  /** `eraser` is the back end of a pen. */
  readonly button: 'primary' | 'middle' | 'secondary' | 'eraser'
  /** The samples that the browser merged into this event, ending with its own. */
  readonly coalesced?: readonly PointerSample[]
}

export interface WheelInput {
  readonly screen: Point
  /** In pixels. */
  readonly delta: Point
  readonly zooms: boolean
}

export interface KeyInput extends Modifiers {
  readonly key: string
  readonly code: string
}

/** A pointer event as tools get it. */
export interface Pointer extends PointerInput {
  /** On the board. */
  readonly point: Point
  /** How near, in board units, counts as touching. A finger gets more. */
  readonly reach: number
  readonly isDouble: boolean
}
