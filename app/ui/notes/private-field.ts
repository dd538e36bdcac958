import { boundsOfBox, encloses } from '../../core/board/geometry/bounds'
import type { PrivateNote } from '../../core/board/private-notes'
import type { Editor } from '../../editor/editor'
import { noteBox } from '../../workshop/notes/cells'
import type { PrivateWriting } from '../../workshop/notes/private-writing'
import { keyInputOf } from '../canvas/modifiers'
import { pressUndoKey } from '../canvas/undo-keys'
import { focusCanvas } from '../chrome/focus'

/** Someone who pressed a key this lately is in the middle of a sentence. */
const TYPING_MILLISECONDS = 10_000

/** Gives a private note's field its keys, and carries its typing through the reveal. Returns a way to stop. */
export function listenToPrivateField(
  field: HTMLTextAreaElement,
  id: string,
  { board, view, text, commands, editable, clock }: Editor,
  writing: PrivateWriting,
): () => void {
  const ownNote = (): PrivateNote | undefined => writing.notes.get().find((note) => note.id === id)
  // Typing may have begun before this code had loaded.
  let typedAt = document.activeElement === field ? clock.now() : -Infinity

  function onKey(event: KeyboardEvent): void {
    const [key, note] = [keyInputOf(event), ownNote()]
    // From any other note, the browser's own Tab leads to the next.
    const isLastWritten = note === writing.notes.get().at(-1) && field.value.trim() !== ''
    if (key.key === 'Tab' && !key.shift && note && isLastWritten && editable.get()) writing.addBeside(note)
    else if (key.key === 'Escape') {
      field.blur()
      focusCanvas()
    } else if (!pressUndoKey(commands, key)) return
    event.preventDefault()
  }

  function onInput(event: Event): void {
    typedAt = clock.now()
    if ((event as InputEvent).isComposing) writing.setComposing(id)
  }

  function bringIntoView(): void {
    const note = ownNote()
    const bounds = note && boundsOfBox(noteBox(note))
    if (bounds && !encloses(view.freeBounds(), bounds)) view.reveal(bounds)
  }

  /** After the reveal the rest of a sentence would be taken for shortcuts, so it goes on in the note on the board. */
  function handOver(): void {
    const revealed = board.get(id)
    if (!revealed || document.activeElement !== field || clock.now() - typedAt > TYPING_MILLISECONDS) return
    text.start(revealed, { start: field.selectionStart, end: field.selectionEnd })
  }

  const listening = new AbortController()
  field.addEventListener('keydown', onKey, listening)
  field.addEventListener('input', onInput, listening)
  // Some browsers report the finished word only after this event.
  field.addEventListener('compositionend', () => clock.after(0, () => writing.setComposing(null)), listening)
  field.addEventListener('focus', bringIntoView, listening)
  field.addEventListener('blur', () => (typedAt = -Infinity), listening)
  if (document.activeElement === field) bringIntoView()
  const stop = board.onChange(handOver)
  return () => {
    listening.abort()
    stop()
  }
}
