import { Alarm, type Clock } from '../../../signaling/platform/clock'
import type { Board, EditOptions } from '../../core/board/board'
import type { Edit } from '../../core/board/edit'
import { around, boundsOfBox, centerOf, overlaps } from '../../core/board/geometry/bounds'
import { ORIGIN, type Point } from '../../core/board/geometry/point'
import { isNote, isStack } from '../../core/board/kinds'
import type { NamedInput, Shape } from '../../core/board/shape'
import { cellsFor, growTo, isFree, noteBox, PITCH } from './cells'

/** Notes that were sent at one moment have all arrived by then. */
const SETTLE_MILLISECONDS = 300
/** After this, a frame that is too short for a note was made so on purpose. */
const CROSSING_MILLISECONDS = 10_000

const BY_THE_ROOM: EditOptions = { isUndoable: false, ignoresPause: true }

export interface Wish {
  readonly frame: string | null
  /** The top left corner that it should be close to. In a frame, null is the first free place. */
  readonly near: Point | null
}

const isAt = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y
const byId = (a: { id: string }, b: { id: string }): number => (a.id < b.id ? -1 : 1)

/** Finds free places for notes, and moves them on when others chose the same places at the same moment. */
export class NotePlacer {
  private readonly placed = new Map<
    string,
    Wish & { readonly id: string; readonly cell: Point; readonly placedAt: number }
  >()

  constructor(
    private readonly board: Board,
    private readonly clock: Clock,
  ) {
    const settling = new Alarm(clock, () => this.giveWay())
    board.onChange((_, local) => !local && this.placed.size > 0 && settling.ensure(SETTLE_MILLISECONDS))
  }

  /** Adds a note of this person's. A private one takes a place that looks free on this device, and grows no frame. */
  add(note: NamedInput, wish: Wish): void {
    const { board } = this
    const isPrivate = board.privateNotes.taking !== null
    board.edit((edit) =>
      edit.add([{ ...note, ...(isPrivate ? this.privatePlace(wish) : this.place(edit, note.id, wish, 0)) }]),
    )
  }

  /** Puts a revealed note on the board. Undo leaves it there. */
  publish(note: NamedInput, wish: Wish): void {
    this.board.edit(
      (edit) => edit.add([{ ...note, ...this.place(edit, note.id, wish, 0) }], { isPublic: true }),
      BY_THE_ROOM,
    )
  }

  private privatePlace(wish: Wish): Point & { frame: string | null } {
    const { board } = this
    const frame = board.get(wish.frame ?? '')
    const isTaken = (cell: Point): boolean =>
      board.privateNotes.notes
        .get()
        .some((note) => overlaps(boundsOfBox(noteBox(note)), boundsOfBox(noteBox(cell))))
    const cell = cellsFor(board, frame, wish.near).find((one) => !isTaken(one) && isFree(board, one, frame))
    return { ...noteBox(cell ?? ORIGIN), frame: wish.frame }
  }

  private place(edit: Edit, id: string, wish: Wish, skipped: number): Point & { frame: string | null } {
    const { board } = this
    const frame = board.get(wish.frame ?? '')
    // A column finds the place itself.
    if (frame && isStack(frame)) return { ...noteBox(frame), frame: frame.id }
    let toSkip = skipped
    const cells = cellsFor(board, frame, wish.near)
    const cell = cells.find((one) => isFree(board, one, frame) && toSkip-- === 0) ?? (cells[0] as Point)
    if (frame) growTo(edit, board, frame, cell.y + PITCH)
    this.placed.set(id, { ...wish, id, cell, placedAt: this.clock.now() })
    return { ...noteBox(cell), frame: frame?.id ?? null }
  }

  /** The notes of a frame that lie on one with a lower id, by id. Everyone ranks them alike, so one move parts them all. */
  private displacedIn(frame: string | null): string[] {
    const notes = this.board.all().filter((shape) => isNote(shape) && shape.frame === frame)
    const cells = new Set<string>()
    return notes.sort(byId).flatMap(({ id, x, y }) => (cells.size < cells.add(`${x} ${y}`).size ? [] : id))
  }

  /** Of the notes in one cell the lowest id stays, and the others spread out by their rank. */
  private giveWay(): void {
    const { board } = this
    if (!board.isWritable) return
    for (const { id, cell, placedAt, ...wish } of [...this.placed.values()].sort(byId)) {
      const note = board.get(id)
      if (!note || !isAt(note, cell)) {
        this.placed.delete(id)
        continue
      }
      const isAhead = (other: Shape): boolean => isNote(other) && other.id < id && isAt(other, cell)
      const frame = board.get(wish.frame ?? '')
      if (board.search(around(centerOf(note), 0)).some(isAhead)) {
        const rank = Math.max(0, this.displacedIn(note.frame).indexOf(id))
        board.edit((edit) => edit.update(id, this.place(edit, id, wish, rank)), BY_THE_ROOM)
      }
      // Of two who made the frame taller at once, the one who needed less may have won.
      else if (frame && this.clock.now() - placedAt < CROSSING_MILLISECONDS)
        board.edit((edit) => {
          growTo(edit, board, frame, cell.y + PITCH)
          // While it hung below its frame, a resized frame may have let go of it.
          if (note.frame !== frame.id) edit.update(id, { frame: frame.id })
        }, BY_THE_ROOM)
    }
  }
}
