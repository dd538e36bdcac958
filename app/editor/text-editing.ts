import diff from 'fast-diff'
import { atom, type ReadableAtom } from 'nanostores'
import * as Y from 'yjs'
import type { Board } from '../core/board/board'
import { kindOf } from '../core/board/kinds'
import type { Shape, ShapeInput } from '../core/board/shape'
import type { TextBlock } from '../core/board/text/text-block'
import { addShapes } from './actions/add'
import type { FrameClock } from './frame-clock'
import type { Selection } from './selection'

export interface Caret {
  readonly start: number
  readonly end: number
}

export interface Editing {
  readonly shape: Shape
  /** Where the text goes, even while there is none. */
  readonly block: TextBlock
}

/** A pause in typing this long starts a new undo step. */
const PAUSE_MILLISECONDS = 1200

/** Where an offset in one text lands in another. */
function mapOffset(from: string, to: string, offset: number): number {
  let [position, mapped] = [0, offset]
  for (const [operation, { length }] of diff(from, to)) {
    if (position >= offset) break
    if (operation === diff.INSERT) mapped += length
    else {
      if (operation === diff.DELETE) mapped -= Math.min(length, offset - position)
      position += length
    }
  }
  return mapped
}

/** Makes the change from `base` to `typed` in `current`, which colleagues have changed since `base`. */
function rebase(base: string, typed: string, current: string): string {
  let [result, kept, position] = ['', 0, 0]
  for (const [operation, run] of diff(base, typed)) {
    const at = Math.max(kept, mapOffset(base, current, position))
    if (operation !== diff.INSERT) position += run.length
    if (operation === diff.EQUAL) continue
    result += current.slice(kept, at) + (operation === diff.INSERT ? run : '')
    // Only as many letters go as were deleted here, counted from their end, so a colleague's stay.
    const end = Math.max(at, mapOffset(base, current, position))
    if (operation === diff.DELETE) result += current.slice(at, Math.max(at, end - run.length))
    kept = operation === diff.DELETE ? end : at
  }
  return result + current.slice(kept)
}

export const holdsText = (shape: Shape): boolean =>
  kindOf(shape).styles.includes('font') || shape.type === 'frame'

/** The shape whose text is being typed. Each keystroke is stored at once. */
export class TextEditing {
  private readonly state = atom<Editing | null>(null)
  /** A new text is stored with its first letter, so that one left empty leaves no trace. */
  private unborn: ShapeInput | null = null
  private anchors: readonly Y.RelativePosition[] = []
  private burst = { lastKey: -Infinity }

  constructor(
    private readonly board: Board,
    private readonly selection: Selection,
    private readonly clock: FrameClock,
  ) {
    board.onChange((changes) => {
      const id = this.state.get()?.shape.id
      const change = changes.find(({ before, after }) => (before ?? after)?.id === id)
      if (change) this.show(change.after)
    })
    // Search and the lists select without a press on the board. Keys must not go on into the text left behind.
    selection.current.listen(({ ids }) => {
      const id = this.state.get()?.shape.id
      if (id && board.get(id) && !ids.has(id)) this.finish()
    })
  }

  get current(): ReadableAtom<Editing | null> {
    return this.state
  }

  /** Does nothing for a shape that is locked or holds no text. */
  start(shape: Shape): void {
    if (shape.locked || !holdsText(shape)) return
    this.finish()
    this.selection.set([shape])
    this.show(this.board.get(shape.id))
  }

  startNew(input: ShapeInput & { id: string }): void {
    this.finish()
    this.selection.clear()
    this.unborn = input
    this.show(this.board.preview(input))
  }

  /**
   * Takes a text field's new value. `base` is its value before, which lags behind the board while an input
   * method is composing; `caret` is where the caret was in it.
   */
  type(base: string, typed: string, caret: number): void {
    const shape = this.state.get()?.shape
    if (!shape || typed === base) return
    const now = this.clock.now()
    if (now - this.burst.lastKey > PAUSE_MILLISECONDS) this.burst = { lastKey: now }
    this.burst.lastKey = now
    const { unborn } = this
    this.unborn = null
    if (unborn) this.selection.setIds(addShapes(this.board, [{ ...unborn, text: typed }], this.burst))
    else {
      const text = shape.text === base ? typed : rebase(base, typed, shape.text)
      this.board.edit((edit) => edit.type(shape.id, text, caret), this.burst)
    }
  }

  /** Ties the caret to the letters before it, so that it stays with them as colleagues type. `shown` is the field's text. */
  holdCaret({ start, end }: Caret, shown: string): void {
    const shape = this.state.get()?.shape
    if (!shape || this.unborn) return
    const text = this.board.sharedText(shape.id)
    const indexOf = (offset: number): number =>
      shown === shape.text ? offset : mapOffset(shown, shape.text, offset)
    this.anchors = [start, end].map((offset) =>
      Y.createRelativePositionFromTypeIndex(text, indexOf(offset), -1),
    )
  }

  /** Where the held caret is now. */
  caret(): Caret | null {
    const [start, end] = this.anchors.map((anchor) =>
      Y.createAbsolutePositionFromRelativePosition(anchor, this.board.doc),
    )
    return start && end ? { start: start.index, end: end.index } : null
  }

  finish(): void {
    const shape = this.state.get()?.shape
    const isBlank = shape?.type === 'text' && !this.unborn && shape.text.trim() === ''
    const { burst } = this
    this.show(null)
    if (isBlank) this.board.edit((edit) => edit.remove([shape.id]), burst)
  }

  private show(shape: Shape | null | undefined): void {
    const block = shape && (shape.label ?? kindOf(shape).layOut?.(shape, this.board.measure).label)
    if (shape && block) return this.state.set({ shape, block })
    this.unborn = null
    this.anchors = []
    this.burst = { lastKey: -Infinity }
    this.state.set(null)
  }
}
