import { atom, type ReadableAtom } from 'nanostores'
import type { TextCaret } from '../core/board/activity'
import type { Board } from '../core/board/board'
import type { Edit } from '../core/board/edit'
import { kindOf } from '../core/board/kinds'
import type { NamedInput, Shape } from '../core/board/shape'
import {
  caretAnchor,
  joined,
  letterBefore,
  sliceLetters,
  spliceOf,
  type Letter,
  type Letters,
  type Replacement,
} from '../core/board/text/letters'
import { typedReplacement } from '../core/board/text/replacement'
import type { TextBlock } from '../core/board/text/text-block'
import type { Clock } from '../../signaling/platform/clock'
import { widthInFrame } from './actions/wrap-in-frame'
import type { KeyInput } from './input/events'
import type { Selection } from './selection'

export interface Caret {
  readonly start: number
  readonly end: number
}

export interface Editing {
  readonly shape: Shape
  /** Where the text goes, even while there is none. */
  readonly block: TextBlock
  /** Someone else has deleted the shape. It is still shown here, and the next key brings it back. */
  readonly isDeleted: boolean
}

type KeyTaker = (key: KeyInput, editing: Editing, caret: Caret) => boolean

/** What the text field holds, which lags behind the board while an input method is composing. */
interface Field {
  readonly text: string
  readonly letters: Letters
}

/** A pause in typing this long starts a new undo step. */
export const PAUSE_MILLISECONDS = 1200

export const holdsText = (shape: Shape): boolean =>
  kindOf(shape).styles.includes('font') || !!kindOf(shape).hasName

/** The shape whose text is being typed. Each keystroke is stored at once, as what the person did. */
export class TextEditing {
  private readonly state = atom<Editing | null>(null)
  /** A new text is stored with its first letter, so that one left empty leaves no trace. */
  private unborn: NamedInput | null = null
  private field: Field = { text: '', letters: [] }
  private taker?: KeyTaker
  private burst = { lastKey: -Infinity }

  /** What is selected in the field. */
  selected: Caret = { start: 0, end: 0 }
  /** The selection that a field is to open with, if `start` was given one. */
  firstCaret?: Caret
  /** The same selection, for colleagues. */
  readonly caret = atom<TextCaret | null>(null)

  constructor(
    private readonly board: Board,
    private readonly selection: Selection,
    private readonly clock: Clock,
  ) {
    board.onChange((changes, local) => {
      const editing = this.state.get()
      const change =
        editing && changes.find(({ before, after }) => (before ?? after)?.id === editing.shape.id)
      if (!change) return
      // Closing by itself would send the next keys to the tools.
      if (!change.after && !local) this.state.set({ ...editing, isDeleted: true })
      else this.show(change.after)
    })
    // Search and the lists select without a press on the board. Keys must not go on into the text left behind.
    selection.current.listen(({ ids }) => {
      const id = this.state.get()?.shape.id
      if (id && !ids.has(id) && (board.get(id) || ids.size > 0)) this.finish()
    })
  }

  get current(): ReadableAtom<Editing | null> {
    return this.state
  }

  /** Has each key that is typed offered to `taker` first. It gives true to take the key. */
  takeKeys(taker: KeyTaker): void {
    this.taker = taker
  }

  offerKey(key: KeyInput, caret = this.selected): boolean {
    const editing = this.state.get()
    return !!editing && !!this.taker?.(key, editing, caret)
  }

  /** Does nothing for a shape that may not be changed, or holds no text. */
  start(shape: Shape, caret?: Caret): void {
    if (!this.board.mayType(shape) || !holdsText(shape)) return
    this.finish()
    this.selection.set([shape])
    this.firstCaret = caret
    this.open(this.board.get(shape.id))
  }

  startNew(input: NamedInput): void {
    this.finish()
    this.selection.clear()
    this.unborn = input
    this.open(this.board.preview(input))
  }

  /** Takes what is selected in the field. It stays with the letters before it as colleagues type. */
  select(caret: Caret): void {
    this.selected = caret
    const id = this.state.get()?.shape.id
    const anchorOf = (offset: number): Letter | null =>
      caretAnchor(this.field.letters, offset, this.board.doc.clientID)
    this.caret.set(id ? { id, start: anchorOf(caret.start), end: anchorOf(caret.end) } : null)
  }

  /** Takes a plain field's new value, and where its caret is now. */
  type(typed: string, caret: number): void {
    const { field, selected } = this
    if (typed !== field.text || selected.start !== selected.end)
      this.write([typedReplacement(field.text, typed, selected.start, caret)], { start: caret, end: caret })
  }

  /** Takes what was done to the field's letters, in order. `format` runs in the same edit, with the letters it then has. */
  write(
    replacements: readonly Replacement[],
    caret: Caret,
    format?: (edit: Edit, letters: Letters) => void,
  ): void {
    const editing = this.state.get()
    const { unborn } = this
    const isTyped = replacements.length > 0
    if (!editing || (unborn && !isTyped)) return
    const now = this.clock.now()
    if (!isTyped || now - this.burst.lastKey > PAUSE_MILLISECONDS) this.burst = { lastKey: now }
    this.burst.lastKey = now
    const { shape, isDeleted } = editing
    this.unborn = null
    this.board.edit(
      (edit) => {
        if (unborn) edit.add([unborn])
        if (isDeleted) edit.bringBack([shape])
        let { text, letters } = this.field
        for (const replacement of replacements) {
          const { from, to } = replacement
          const added = edit.splice(shape.id, spliceOf(letters, replacement))
          letters = joined([...sliceLetters(letters, 0, from), ...added, ...sliceLetters(letters, to)])
          text = text.slice(0, from) + replacement.text + text.slice(to)
        }
        format?.(edit, letters)
        // Before the board announces the change, at which the field catches up.
        this.field = { text, letters }
        this.select(caret)
      },
      { mergeKey: this.burst },
    )
    const width = widthInFrame(this.board, shape)
    if (width)
      this.board.edit((edit) => edit.update(shape.id, { width, wraps: true }), { mergeKey: this.burst })
    if (unborn || isDeleted) this.selection.setIds([shape.id])
  }

  /** Gives the text and selection that the field has to take to show the board's, or null if it already does. */
  catchUp(): (Caret & { readonly text: string }) | null {
    const shape = this.state.get()?.shape
    if (!shape) return null
    const { field, selected } = this
    this.field = { text: shape.text, letters: shape.letters ?? [] }
    if (field.text === shape.text) return null
    const anchorOf = (offset: number): Letter | null => letterBefore(field.letters, offset)
    const [start = 0, end = 0] = [selected.start, selected.end].map((offset) =>
      this.board.offsetAfter(shape.id, anchorOf(offset)),
    )
    this.select({ start, end })
    return { text: shape.text, start, end }
  }

  finish(): void {
    const editing = this.state.get()
    const isStored = editing && !editing.isDeleted && !this.unborn && !this.board.restriction.get()
    const isBlank = isStored && kindOf(editing.shape).isBareText && editing.shape.text.trim() === ''
    const { burst } = this
    this.show(null)
    if (isBlank) this.board.edit((edit) => edit.remove([editing.shape.id]), { mergeKey: burst })
  }

  private open(shape: Shape | null | undefined): void {
    this.field = { text: shape?.text ?? '', letters: shape?.letters ?? [] }
    this.selected = { start: this.field.text.length, end: this.field.text.length }
    this.show(shape)
  }

  private show(shape: Shape | null | undefined): void {
    const block = shape && (shape.label ?? kindOf(shape).layOut?.(shape, this.board.measure).label)
    if (shape && block) return this.state.set({ shape, block, isDeleted: false })
    this.unborn = null
    this.burst = { lastKey: -Infinity }
    this.firstCaret = undefined
    this.caret.set(null)
    this.state.set(null)
  }
}
