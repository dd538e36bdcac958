import { atom, type ReadableAtom } from 'nanostores'
import * as v from 'valibot'
import type * as Y from 'yjs'
import { readRecord, recordOf } from '../../core/board/document/record'
import { newId } from '../../core/board/edit'
import { boundsOfBox, type Bounds } from '../../core/board/geometry/bounds'
import type { Point } from '../../core/board/geometry/point'
import { NOTE_SIZE } from '../../core/board/kinds/note'
import { isColor } from '../../core/board/palette'
import { newShape, type NewShape } from '../../editor/actions/add'
import { frameAmong, framesWithin } from '../../editor/actions/frames'
import type { Editor } from '../../editor/editor'
import { t } from '../../core/language/translate'
import { cellsFor, isFree, noteBox } from './cells'
import type { NotePlacer } from './note-placer'

/** Each is an element on the page, and is placed by itself at the reveal. */
const MOST_AT_ONCE = 100

const PrivateNote = v.object({
  id: v.string(),
  round: v.string(),
  text: v.string(),
  fill: v.custom<string>(isColor),
  frame: v.nullable(v.string()),
  x: v.number(),
  y: v.number(),
  /** All else about a note from the canvas. One that was cut brings its author, votes and comments. */
  record: v.optional(v.unknown()),
})
export type PrivateNote = v.InferOutput<typeof PrivateNote>
export const PrivateNotes = v.array(PrivateNote)

type Writer = Pick<Editor, 'board' | 'styles' | 'author' | 'keepPrivate'>

/** Notes that never enter the document before the reveal, so that no other device can have them. */
export class PrivateWriting {
  /** The round that is open. */
  readonly round = atom<string | null>(null)
  readonly notes = atom<PrivateNote[]>([])
  /** The note that was just made on the canvas, to be typed in. */
  readonly newest = atom<string | null>(null)
  /** A note is let out only when its own round is marked revealed, never for want of news. */
  private readonly rounds: Y.Map<unknown>
  private readonly sent = new Set<string>()

  constructor(
    private readonly editor: Writer,
    private readonly placer: NotePlacer,
    private readonly isSaved: ReadableAtom<boolean>,
    private readonly warn: (message: string) => void,
  ) {
    this.rounds = editor.board.doc.getMap('private')
    // Not within the transaction that brings the news, whose shapes the board has yet to read.
    this.rounds.observe(() => queueMicrotask(() => this.refresh()))
    isSaved.listen(() => this.forgetSent())
    this.refresh()
  }

  start(): void {
    this.rounds.set(newId(), 'open')
    this.refresh()
  }

  reveal(): void {
    for (const round of this.openRounds()) this.rounds.set(round, 'revealed')
    this.refresh()
  }

  /** Keeps a note at the first place that looks free on this device. */
  keep(text: string, fill: string, frameId: string | null, near: Point | null): void {
    const { board } = this.editor
    const frame = board.get(frameId ?? '')
    const isTaken = ({ x, y }: Point): boolean => this.notes.get().some((one) => one.x === x && one.y === y)
    const cell = cellsFor(frame, near).find((one) => !isTaken(one) && isFree(board, one, frame))
    this.store([{ id: newId(), text, fill, frame: frameId, x: 0, y: 0, ...cell }])
  }

  write(id: string, text: string): void {
    this.change(id, { text })
  }

  moveTo(id: string, corner: Point): void {
    this.change(id, { ...corner, frame: this.frameAt(boundsOfBox(noteBox(corner))) })
  }

  /** Returns a way to bring it back. */
  discard(note: PrivateNote): () => void {
    this.notes.set(this.notes.get().filter(({ id }) => id !== note.id))
    return () => {
      this.notes.set([...this.notes.get(), note])
      this.refresh()
    }
  }

  /** Reads the rounds, and puts on the board the notes whose round has been revealed. */
  refresh(): void {
    const { board, keepPrivate } = this.editor
    const round = this.openRounds().at(0) ?? null
    this.round.set(round)
    keepPrivate.set(round === null ? null : this.takeFromCanvas)
    const due = this.notes
      .get()
      .filter(({ id, round }) => this.rounds.get(round) === 'revealed' && !this.sent.has(id))
    if (due.length === 0 || board.readOnly) return
    for (const { id } of due) this.sent.add(id)
    this.placer.add(
      due
        .filter(({ id, text }) => text.trim() && !board.get(id))
        .map((note) => ({ note: this.shapeOf(note), frame: note.frame, near: { x: note.x, y: note.y } })),
    )
    this.forgetSent()
  }

  private readonly takeFromCanvas = (shapes: readonly NewShape[]): readonly NewShape[] => {
    const notes = shapes.filter(({ type }) => type === 'note')
    if (notes.length === 0) return shapes
    if (notes.length > MOST_AT_ONCE) {
      this.warn(
        t('During private writing you can add up to {limit} notes at once, so nothing was added.', {
          limit: MOST_AT_ONCE,
        }),
      )
      return []
    }
    this.newest.set(notes.find(({ text }) => !text)?.id ?? null)
    this.store(notes.map((note) => this.noteOf(note)))
    return shapes.filter(({ type }) => type !== 'note')
  }

  private noteOf({
    id,
    text = '',
    fill = 'yellow',
    x = 0,
    y = 0,
    frame,
    ...rest
  }: NewShape): Omit<PrivateNote, 'round'> {
    // One's own name is filled in at the reveal, since many people set theirs late.
    const author = rest.author === this.editor.author() ? '' : rest.author
    const record = recordOf({ ...rest, author })
    return { id, text, fill, x, y, frame: frame ?? this.frameAt(boundsOfBox(noteBox({ x, y }))), record }
  }

  private shapeOf({ id, text, fill, record }: PrivateNote): NewShape {
    const kept = readRecord(id, record)
    if (!kept) return { ...newShape(this.editor, 'note'), id, text, fill }
    // It is revealed at the usual size.
    const fontSize = (kept.fontSize * NOTE_SIZE) / (kept.width || NOTE_SIZE)
    return { ...kept, text, fill, fontSize, author: kept.author || this.editor.author(), order: undefined }
  }

  private openRounds(): string[] {
    return [...this.rounds.keys()].filter((round) => this.rounds.get(round) === 'open').sort()
  }

  private frameAt(bounds: Bounds): string | null {
    return frameAmong(framesWithin(this.editor.board, bounds), bounds)?.id ?? null
  }

  private store(notes: readonly Omit<PrivateNote, 'round'>[]): void {
    const round = this.round.get() ?? ''
    this.notes.set([...this.notes.get(), ...notes.map((note) => ({ ...note, round }))])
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
