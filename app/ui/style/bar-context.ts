import { getContext, setContext } from 'svelte'
import type { Bounds } from '../../core/board/geometry/bounds'

/** What the bar by the selection offers to the sheets that open from it. */
export interface Bar {
  /** The selection on screen, with room for its handles. */
  subject(): Bounds
  /** Keeps the bar where it is, so that a new size does not move it from under the pointer. Returns what ends that. */
  holdStill(): () => void
}

const KEY = Symbol()

export const provideBar = (bar: Bar): Bar => setContext(KEY, bar)
/** Undefined among a tool's options. */
export const barAround = (): Bar | undefined => getContext(KEY)
