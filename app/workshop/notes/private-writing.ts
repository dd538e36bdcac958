import type { ReadableAtom, WritableAtom } from 'nanostores'
import * as v from 'valibot'
import { frameAmong, framesWithin } from '../../core/board/containers'
import { readRecord } from '../../core/board/document/record'
import { boundsOfBox } from '../../core/board/geometry/bounds'
import type { Point } from '../../core/board/geometry/point'
import { NOTE_SIZE } from '../../core/board/kinds/note'
import { newId } from '../../core/board/new-id'
import { isColor } from '../../core/board/palette'
import type { PrivateNote } from '../../core/board/private-notes'
import type { NamedInput } from '../../core/board/shape'
import { newShape } from '../../editor/actions/add'
import type { Editor } from '../../editor/editor'
import { noteBox } from './cells'
import type { NotePlacer } from './note-placer'

/** Private notes as a device stores them. */
export const StoredNotes: v.GenericSchema<unknown, readonly PrivateNote[]> = v.array(
  v.object({
    id: v.string(),
    round: v.string(),
    text: v.string(),
    fill: v.custom<string>(isColor),
    frame: v.nullable(v.string()),
    x: v.number(),
    y: v.number(),
    record: v.optional(v.unknown()),
  }),
)

/** Starts and ends rounds of private writing, and puts this person's notes on the board at the reveal. */
export class PrivateWriting {
  /** The round that is open. */
  readonly round: ReadableAtom<string | null>
  readonly notes: WritableAtom<readonly PrivateNote[]>
  private readonly sent = new Set<string>()

  constructor(
    private readonly editor: Pick<Editor, 'board' | 'styles' | 'author'>,
    private readonly placer: NotePlacer,
    private readonly isSaved: ReadableAtom<boolean>,
  ) {
    const { round, notes, rounds } = editor.board.privateNotes
    this.round = round
    this.notes = notes
    // Not within the transaction that brings the news, whose shapes the board has yet to read.
    const soon = (): void => queueMicrotask(() => this.sendRevealed())
    rounds.observe(soon)
    notes.listen(soon)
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

  write(id: string, text: string): void {
    this.change(id, { text })
  }

  moveTo(id: string, corner: Point): void {
    const bounds = boundsOfBox(noteBox(corner))
    this.change(id, {
      ...corner,
      frame: frameAmong(framesWithin(this.editor.board, bounds), bounds)?.id ?? null,
    })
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
    const isDue = ({ id, round }: PrivateNote): boolean =>
      board.privateNotes.rounds.get(round) === 'revealed' && !this.sent.has(id)
    const due = this.notes.get().filter(isDue)
    if (due.length === 0 || !board.isWritable) return
    for (const { id } of due) this.sent.add(id)
    this.placer.publish(
      due
        .filter(({ id, text }) => text.trim() && !board.get(id))
        .map((note) => ({ note: this.shapeOf(note), frame: note.frame, near: { x: note.x, y: note.y } })),
    )
    this.forgetSent()
  }

  private shapeOf({ id, text, fill, record }: PrivateNote): NamedInput {
    const kept = readRecord(id, record)
    if (!kept) return { ...newShape(this.editor, 'note'), id, text, fill }
    // It is revealed at the usual size.
    const fontSize = (kept.fontSize * NOTE_SIZE) / (kept.width || NOTE_SIZE)
    return { ...kept, text, fill, fontSize, author: kept.author || this.editor.author(), order: undefined }
  }

  private change(id: string, patch: Partial<PrivateNote>): void {
    this.notes.set(this.notes.get().map((note) => (note.id === id ? { ...note, ...patch } : note)))
  }

  /** Only once the board has them on disk. */
  private forgetSent(): void {
    const kept = this.notes.get().filter(({ id }) => !this.sent.has(id))
    if (this.isSaved.get() && kept.length < this.notes.get().length) this.notes.set(kept)
  }
}
