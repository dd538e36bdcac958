import type { ReadableAtom, WritableAtom } from 'nanostores'
import { Alarm } from '../../../signaling/platform/clock'
import { guestRules } from '../../core/board/board'
import { frameAmong, framesWithin, stackUnder } from '../../core/board/containers'
import { readRecord } from '../../core/board/document/record'
import { boundsOfBox } from '../../core/board/geometry/bounds'
import type { Point } from '../../core/board/geometry/point'
import { NOTE_SIZE } from '../../core/board/kinds/note'
import { newId } from '../../core/board/new-id'
import type { PrivateNote } from '../../core/board/private-notes'
import type { NamedInput } from '../../core/board/shape'
import { t } from '../../core/language/translate'
import { newShape } from '../../editor/actions/add'
import type { Editor } from '../../editor/editor'
import { noteBox, PITCH } from './cells'
import type { NotePlacer } from './note-placer'

/** A word that is left half composed for this long no longer keeps its note from the reveal. */
const COMPOSING_MILLISECONDS = 10_000

/** Starts and ends rounds of private writing, and puts this person's notes on the board at the reveal. */
export class PrivateWriting {
  /** The round that is open. */
  readonly round: ReadableAtom<string | null>
  readonly notes: WritableAtom<readonly PrivateNote[]>
  private readonly sent = new Set<string>()
  private composingIn: string | null = null
  private readonly composingLapse: Alarm

  constructor(
    private readonly editor: Pick<Editor, 'board' | 'styles' | 'author' | 'clock' | 'events'>,
    private readonly placer: NotePlacer,
    private readonly isSaved: ReadableAtom<boolean>,
  ) {
    const { round, notes, rounds } = editor.board.privateNotes
    this.round = round
    this.notes = notes
    this.composingLapse = new Alarm(editor.clock, () => this.setComposing(null))
    editor.board.privateNotes.onPastUndo = () =>
      editor.events.emit(
        'refused',
        t('Undo leaves revealed notes on the board. Select one to change or delete it.'),
      )
    // Not within the transaction that brings the news, whose shapes the board has yet to read.
    const soon = (): void => queueMicrotask(() => this.sendRevealed())
    rounds.observe(soon)
    notes.subscribe(soon)
    for (const right of [editor.board.isGuest, editor.board.restriction]) right.listen(soon)
    void guestRules.fetch().then(soon)
    isSaved.listen(() => this.forgetSent())
  }

  start(): void {
    this.editor.board.edit((edit) => edit.setEntry('private', newId(), 'open'), { isUndoable: false })
  }

  reveal(): void {
    const { board } = this.editor
    const rounds = board.privateNotes.openRounds()
    board.edit((edit) => rounds.forEach((round) => edit.setEntry('private', round, 'revealed')), {
      isUndoable: false,
    })
    this.sendRevealed()
  }

  /** Says in which note an input method is at work. Its reveal waits for the word, which cannot change fields. */
  setComposing(id: string | null): void {
    this.composingIn = id
    if (id === null) this.sendRevealed()
    else this.composingLapse.set(COMPOSING_MILLISECONDS)
  }

  /** Adds an empty note to type in. */
  addBeside({ x, y, fill, frame }: PrivateNote): void {
    this.placer.add({ ...newShape(this.editor, 'note'), fill }, { frame, near: { x: x + PITCH, y } })
  }

  /** Moves in a row that give the same key undo together. */
  moveTo(id: string, corner: Point, mergeKey: unknown): void {
    const { board } = this.editor
    const bounds = boundsOfBox(noteBox(corner))
    const frame =
      (stackUnder(board, { type: 'note' }, bounds) ?? frameAmong(framesWithin(board, bounds), bounds))?.id ??
      null
    board.edit(() => board.privateNotes.change(id, { ...corner, frame }), { mergeKey, ignoresPause: true })
  }

  /** Returns a way to bring it back. */
  discard({ id }: PrivateNote): () => void {
    const { board } = this.editor
    const mergeKey = Symbol()
    board.edit((edit) => edit.remove([id]), { mergeKey, ignoresPause: true })
    return () => {
      board.history.discard(mergeKey)
      this.sendRevealed()
    }
  }

  /** A note is let out only when its own round is marked revealed, never for want of news. */
  sendRevealed(): void {
    const { board } = this.editor
    const isDue = (note: PrivateNote): boolean =>
      board.privateNotes.isRevealed(note) && !this.sent.has(note.id) && note.id !== this.composingIn
    const due = this.notes.get().filter(isDue)
    // A guest who has just opened the board cannot write until the rules for guests have loaded.
    if (due.length === 0 || !board.isWritable || (board.isGuest.get() && !guestRules())) return
    for (const note of due) {
      const { id, text, frame, x, y } = note
      if (text.trim() && !board.get(id)) this.placer.publish(this.shapeOf(note), { frame, near: { x, y } })
      // Only now, so that a note that the board refused is kept.
      this.sent.add(id)
    }
    this.forgetSent()
  }

  private shapeOf({ id, text, fill, record }: PrivateNote): NamedInput {
    const kept = readRecord(id, record)
    if (!kept) return { ...newShape(this.editor, 'note'), id, text, fill }
    // It is revealed at the usual size.
    const fontSize = (kept.fontSize * NOTE_SIZE) / (kept.width || NOTE_SIZE)
    return { ...kept, text, fill, fontSize, author: kept.author || this.editor.author(), order: undefined }
  }

  /** Only once the board has them on disk. */
  private forgetSent(): void {
    const kept = this.notes.get().filter(({ id }) => !this.sent.has(id))
    if (this.isSaved.get() && kept.length < this.notes.get().length) this.notes.set(kept)
  }
}
