import { equalityDeep } from 'lib0/function'
import { atom } from 'nanostores'
import type { Node } from 'prosemirror-model'
import { EditorState, TextSelection, type Command, type Transaction } from 'prosemirror-state'
import { DecorationSet, EditorView } from 'prosemirror-view'
import { textInkOf } from '../../core/board/drawing/appearance'
import type { Edit } from '../../core/board/edit'
import type { Backdrop } from '../../core/board/palette'
import { toLocal } from '../../core/board/placement'
import { LIMITS } from '../../core/board/shape'
import { formatChanges } from '../../core/board/text/format-changes'
import { targetAt } from '../../core/board/text/formatted'
import { letterBefore, type Letters, type Replacement } from '../../core/board/text/letters'
import type { TextDrawing } from '../../core/board/text/lines'
import { isListed, isVerbatim } from '../../core/board/text/paragraphs'
import { drawingOf } from '../../core/board/text/text-block'
import { t } from '../../core/language/translate'
import type { Editor } from '../../editor/editor'
import type { Editing } from '../../editor/text-editing'
import { keyInputOf } from '../canvas/modifiers'
import { screenOf } from '../canvas/pointer-events'
import { pressTextKey } from '../canvas/text-keys'
import { openDialog } from '../kit/dialogs'
import { showError } from '../kit/toasts'
import { caretOf, catchingUp, hasUnreadSelection, replacementsIn } from './changes'
import { currentParagraph, decorated } from './decorations'
import { layOutField, type FieldLayout } from './field-layout'
import { selectedBlock, selectedFormat, setLink, stepOut, stretchAround, toggleTick } from './format-commands'
import { pressFormatKey } from './format-keys'
import { markdownRules, openFence } from './markdown-rules'
import { nearLines, type LineRange } from './near-lines'
import { PASTING } from './pasting'
import { contentOf, docFrom, formatOf, positionAt } from './schema'

export interface Shown extends FieldLayout {
  readonly state: EditorState
  readonly near: readonly LineRange[]
  /** Of the near lines. */
  readonly drawing: TextDrawing
  /** It follows from what this person did. */
  readonly isOwn: boolean
}

/** The field that is open, for the bar's buttons. */
export const openField = atom<RichField | null>(null)

/** ProseMirror reads what a composition left in the page within this time of its end. */
const COMPOSITION_MILLISECONDS = 30

/** ProseMirror on a shape's text. The board stays the truth: each change is written to it, and read back. */
export class RichField {
  readonly shown = atom<Shown | null>(null)
  private readonly view: EditorView
  private readonly stops: (() => void)[]
  private decorations = DecorationSet.empty
  private isWriting = false

  constructor(
    element: HTMLElement,
    private readonly editor: Editor,
    private editing: Editing,
    private backdrop: Backdrop,
  ) {
    const { text } = editor
    text.catchUp()
    const doc = docFrom(editing.shape)
    const { start, end } = text.selected
    const selection = TextSelection.create(doc, positionAt(doc, start), positionAt(doc, end))
    // A text that ends in a formula opens with that typeset, and what is typed goes after it.
    const storedMarks =
      start === end && end === editing.shape.text.length
        ? selection.$head.marks().filter(({ type }) => !type.spec.code)
        : null
    this.view = new EditorView(
      { mount: element },
      {
        ...PASTING,
        state: EditorState.create({
          doc,
          selection,
          storedMarks,
          plugins: [markdownRules, currentParagraph],
        }),
        attributes: {
          role: 'textbox',
          'aria-multiline': 'true',
          'aria-label': t('Text'),
          spellcheck: 'false',
        },
        decorations: () => this.decorations,
        dispatchTransaction: (change) => this.apply(change),
        handleKeyDown: (_, event) => this.press(event),
        // A phone has no arrow key to leave code or a formula with.
        handleTextInput: ({ state }, _, __, typed) => {
          const { code, math } = selectedFormat(state)
          return typed === (math ? '$' : code && '`') && this.run(stepOut)
        },
        handleScrollToSelection: () => true,
        handleDOMEvents: {
          mousedown: (_, event) => this.pointAt(event),
          compositionend: () => void setTimeout(() => this.refresh(), COMPOSITION_MILLISECONDS),
        },
      },
    )
    this.stops = [
      text.current.listen((now) => {
        if (now?.shape.id !== editing.shape.id) return
        this.editing = now
        this.refresh()
      }),
      editor.view.camera.listen(() => this.followView()),
      editor.view.size.listen(() => this.followView()),
    ]
    this.refresh()
    openField.set(this)
  }

  focus(): void {
    this.view.focus()
  }

  destroy(): void {
    if (openField.get() === this) openField.set(null)
    for (const stop of this.stops) stop()
    this.view.destroy()
  }

  run(action: Command): boolean {
    return action(this.view.state, this.view.dispatch)
  }

  setBackdrop(backdrop: Backdrop): void {
    if (equalityDeep(backdrop, this.backdrop)) return
    this.backdrop = backdrop
    this.refresh()
  }

  /** Types again what was typed before the editor had loaded, so that its Markdown counts. It ends at the caret. */
  retype(typed: string): void {
    const { view } = this
    const { doc, selection, tr } = view.state
    view.dispatch(tr.delete(positionAt(doc, caretOf(view.state).end - typed.length), selection.to))
    for (const key of typed) {
      const { from, to } = view.state.selection
      const insert = (): Transaction => view.state.tr.insertText(key)
      if (key === '\n' || key === '\t')
        pressFormatKey(view, new KeyboardEvent('keydown', { key: key === '\n' ? 'Enter' : 'Tab' }))
      else if (!view.someProp('handleTextInput', (handle) => handle(view, from, to, key, insert)))
        view.dispatch(insert())
    }
  }

  linkAtCaret(): string | undefined {
    const { doc, selection } = this.view.state
    return stretchAround(doc, Math.min(selection.from + 1, selection.to), 'link')?.value
  }

  async editLink(): Promise<void> {
    const onsave = (link: string | null): unknown => this.view.isDestroyed || this.run(setLink(link))
    await openDialog(() => import('../chrome/LinkDialog.svelte'), {
      before: this.linkAtCaret() ?? '',
      onsave,
    })
    if (!this.view.isDestroyed) this.focus()
  }

  private get isOpen(): boolean {
    return this.editor.text.current.get()?.shape.id === this.editing.shape.id && !this.view.isDestroyed
  }

  private refresh(): void {
    if (!this.isWriting && this.isOpen) this.show(this.view.state)
  }

  private apply(change: Transaction): void {
    if (!this.isOpen) return
    let state = this.view.state.apply(change)
    this.isWriting = true
    try {
      if (change.docChanged) this.write(change, state)
      else this.editor.text.select(caretOf(state))
      if (this.view.composing) this.decorations = this.decorations.map(change.mapping, change.doc)
    } catch (error) {
      showError(error)
      state = this.view.state
    }
    this.isWriting = false
    if (this.isOpen) this.show(state, true)
  }

  private write(change: Transaction, state: EditorState): void {
    const { board, text } = this.editor
    const { shape } = this.editing
    const content = contentOf(state.doc)
    if (content.text.length > LIMITS.textLength || (content.runs?.length ?? 0) > LIMITS.runs)
      throw new Error(t('That is too much for one text, so nothing was added. Split it over several.'))
    // Only an input method keeps the editor from showing a colleague's change at once.
    const isBehind = !!catchingUp(this.view.state, shape, null)
    const replacements = replacementsIn(change)
    text.write(replacements, caretOf(state), (edit, letters) => {
      const stored = board.stored(shape.id)
      if (isBehind) this.formatTyped(edit, state.doc, letters, replacements.at(-1))
      else if (stored?.text === content.text && !equalityDeep(stored.runs, content.runs)) {
        const changes = formatChanges(stored, content.runs)
        if (changes.length > 0) edit.format(shape.id, ...changes)
      }
    })
  }

  /** Formats just the new letters. The rest of what the editor shows may have been changed by a colleague. */
  private formatTyped(edit: Edit, doc: Node, letters: Letters, typed?: Replacement): void {
    const { id } = this.editing.shape
    const marks = typed?.text && doc.nodeAt(positionAt(doc, typed.from))?.marks
    if (!marks || marks.length === 0) return
    const from = this.editor.board.offsetAfter(id, letterBefore(letters, typed.from + 1)) - 1
    edit.format(id, { from, to: from + typed.text.length, format: formatOf(marks) })
  }

  /** Any change to the page would end a composition, so colleagues' changes and new line breaks wait for that. */
  private show(next: EditorState, isOwn = false): void {
    const { view, editing } = this
    const { board, text } = this.editor
    const change = view.composing ? null : catchingUp(next, editing.shape, text.catchUp())
    const state = change ? next.apply(change) : next
    const layout = layOutField(state, editing, board.measure)
    const { block } = layout
    const near = this.nearLinesIn(layout, state)
    const ink = textInkOf(editing.shape, this.backdrop)
    const parts = near.map((range) => drawingOf({ ...block, lines: block.lines.slice(...range) }, ink))
    const drawing = {
      figures: parts.flatMap(({ figures }) => figures),
      words: parts.flatMap(({ words }) => words),
    }
    const paints = new Map(drawing.words.map(({ from, paint }) => [from, paint]))
    this.decorations = decorated(
      state.doc,
      { block, near, paint: ink.paint, paints, measure: board.measure },
      view.composing ? { node: state.selection.$from.parent, before: this.decorations } : undefined,
    )
    view.updateState(state)
    this.shown.set({ ...layout, state, near, drawing, isOwn })
  }

  private nearLinesIn(layout: FieldLayout, state: EditorState): LineRange[] {
    const { start, end } = caretOf(state)
    return nearLines(layout, this.editor.view.bounds(), [start, end])
  }

  private followView(): void {
    const shown = this.shown.get()
    if (!shown || equalityDeep(shown.near, this.nearLinesIn(shown, shown.state))) return
    // Showing would put back a caret that has just moved. The news of that is on its way, and shows the lines too.
    if (!hasUnreadSelection(this.view)) this.refresh()
  }

  private press(event: KeyboardEvent): boolean {
    // On phones ProseMirror makes up the Enter and Backspace that a keyboard did not report.
    const key = keyInputOf(
      event instanceof KeyboardEvent
        ? event
        : new KeyboardEvent('keydown', { key: (event as KeyboardEvent).key }),
    )
    const { view, editor } = this
    const line = selectedBlock(view.state)
    if (key.key === 'Enter' && key.alt) {
      const link = this.linkAtCaret()
      if (link) editor.events.emit('link', link)
      if (link || this.run(toggleTick())) return true
    }
    if (key.mod && !key.shift && key.key === 'k') return (void this.editLink(), true)
    const isForBlock = isListed(line) || isVerbatim(line) || openFence(view.state)
    const isOwn = isForBlock && !key.mod && (key.key === 'Enter' || key.key === 'Tab')
    editor.text.select(caretOf(view.state))
    return (isOwn && pressFormatKey(view, event)) || pressTextKey(editor, key) || pressFormatKey(view, event)
  }

  private pointAt(event: MouseEvent): boolean {
    const { view, editor } = this
    const shown = this.shown.get()
    const target =
      shown &&
      event.button === 0 &&
      targetAt(shown.block, toLocal(shown.shape, editor.view.toBoard(screenOf(event))))
    if (!target || (target.kind === 'link' && !event.ctrlKey && !event.metaKey)) return false
    const { doc, tr } = view.state
    if (target.kind === 'link') editor.events.emit('link', target.link)
    else if (target.kind === 'box') this.run(toggleTick(positionAt(doc, target.from)))
    else view.dispatch(tr.setSelection(TextSelection.create(doc, positionAt(doc, target.to))))
    event.preventDefault()
    view.focus()
    return true
  }
}
