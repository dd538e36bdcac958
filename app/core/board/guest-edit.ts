import { equalityDeep } from 'lib0/function'
import { t } from '../language/translate'
import type { ItemId } from '../yjs/items'
import { firstWrite } from '../yjs/writes'
import type { Board } from './board'
import { Edit, type TableName } from './edit'
import { EditError } from './edit-error'
import { isNote, kindOf } from './kinds'
import type { Comment, Shape, ShapeInput, ShapePatch } from './shape'
import type { Letters, Splice } from './text/letters'
import type { FormattedRange } from './text/runs'
import { changedFields } from './write-patch'

/** A guest may write the entries of these tables that have their device in the key. */
const PERSONAL_TABLES: readonly TableName[] = ['ballots', 'groups']
/** These take nothing from anyone. */
const OPEN_TABLES: readonly TableName[] = ['visits', 'wordings']

/** Not even on a shape of their own does a guest set these. */
const LEAD_FIELDS = ['steps', 'covered', 'votes']

export const notYours = (): string =>
  t('That is someone else’s work. During the workshop you can comment on it, and change your own.')

function isWrittenHere(board: Board, item: ItemId): boolean {
  if (item.client === board.doc.clientID) return true
  const device = board.traces.stamps.of(item)?.device
  return !!device && board.author().device.startsWith(device)
}

/** The first write counts, since undo writes an entry again in the name of whoever brings it back. */
function isFirstWrittenHere(board: Board, map: string, key: string): boolean {
  const item = firstWrite(board.doc.getMap(map), key)
  return !item || isWrittenHere(board, item)
}

/** Whether this device made a shape. An id that is still free is anyone's to take. */
export const isOwn = (board: Board, id: string): boolean => isFirstWrittenHere(board, 'shapes', id)

/** A note or a cell in which its maker has written nothing. */
function isBlankForOthers(board: Board, shape: Shape): boolean {
  if (shape.locked || !(shape.slot || isNote(shape))) return false
  const made = firstWrite(board.doc.getMap('shapes'), shape.id)
  return !shape.letters?.some(({ client }) => client === made?.client)
}

/** The words in a blank belong to whoever filled it in. */
export const mayFillIn = (board: Board, shape: Shape): boolean =>
  isBlankForOthers(board, shape) &&
  (shape.text === '' || !!shape.letters?.some((run) => isWrittenHere(board, run)))

export function isOwnComment(board: Board, shape: string, { id }: Comment): boolean {
  const key = `${id.replace(/[ %]/g, encodeURIComponent)} ${shape}`
  // A comment of format 1 is stored elsewhere, and has no known author.
  return board.doc.getMap('comments').has(key) && isFirstWrittenHere(board, 'comments', key)
}

/** Makes a change that the app does for the room, such as growing a frame for a note, on a guest's device too. */
export function forTheRoom(edit: Edit, change: () => void): void {
  if (edit instanceof GuestEdit) edit.unchecked(change)
  else change()
}

/** The edits of a workshop's guest: they add things, change their own, vote and comment. Anything else throws. */
export class GuestEdit extends Edit {
  declare protected readonly board: Board
  private isChecked = true

  unchecked(change: () => void): void {
    const { isChecked } = this
    this.isChecked = false
    try {
      change()
    } finally {
      this.isChecked = isChecked
    }
  }

  override add(inputs: readonly ShapeInput[], options?: { isPublic?: boolean }): string[] {
    // A new shape erases a deleted one of the same id.
    for (const { id } of inputs) if (id !== undefined && !this.has(id)) this.requireOwn(id)
    // A copy of a frame must not add to the agenda, or hide what others put in it.
    return super.add(
      this.isChecked ? inputs.map((input) => ({ ...input, steps: undefined, covered: undefined })) : inputs,
      options,
    )
  }

  override update(id: string, patch: ShapePatch): void {
    // Before a resized frame lets go of anything.
    const shape = this.current(id)
    if (shape) this.check(shape, patch)
    super.update(id, patch)
  }

  override splice(id: string, splice: Splice): Letters {
    const shape = this.current(id)
    // Two people may open one blank at once, and the slower one's words must not be refused.
    const joinsIn = shape && splice.removed.length === 0 && isBlankForOthers(this.board, shape)
    if (!joinsIn) this.requireOwnWords(id)
    return super.splice(id, splice)
  }

  override affirm(id: string, letters: Letters): void {
    this.requireOwnWords(id)
    super.affirm(id, letters)
  }

  override format(id: string, ...ranges: readonly FormattedRange[]): void {
    this.requireOwnWords(id)
    super.format(id, ...ranges)
  }

  override remove(ids: Iterable<string>): void {
    super.remove(this.removable(ids))
  }

  override erase(ids: Iterable<string>): void {
    super.erase(this.removable(ids))
  }

  override eraseDeleted(): void {
    this.requireLead()
    super.eraseDeleted()
  }

  override bringBack(shapes: readonly Shape[]): void {
    for (const { id } of shapes) this.requireOwn(id)
    super.bringBack(shapes)
  }

  override revert(shapes: readonly Shape[]): void {
    for (const { id, comments } of shapes) {
      this.requireOwn(id)
      this.requireKept(this.current(id), comments)
    }
    super.revert(shapes)
  }

  override setTitle(title: string): void {
    this.requireLead()
    super.setTitle(title)
  }

  override setEntry(table: TableName, key: string, value: unknown): void {
    const isPersonal = PERSONAL_TABLES.includes(table) && key.includes(this.board.author().device)
    if (!isPersonal && !OPEN_TABLES.includes(table)) this.requireLead()
    super.setEntry(table, key, value)
  }

  /** The undo history is cleared when a person becomes a guest, so each step in it has passed these rules. */
  override takeBack(...step: Parameters<Edit['takeBack']>): void {
    this.unchecked(() => super.takeBack(...step))
  }

  protected override write(shape: Shape, patch: ShapePatch, names?: string[]): void {
    this.check(shape, patch)
    super.write(shape, patch, names)
  }

  private check(shape: Shape, patch: ShapePatch): void {
    const names = changedFields(this.store, shape, patch)
    if (names.some((name) => name !== 'comments')) this.requireOwn(shape.id)
    if (names.some((name) => LEAD_FIELDS.includes(name))) this.requireLead()
    if (patch.comments) this.requireKept(shape, patch.comments)
  }

  /** A pin is nothing but its thread, so it is the work of all who wrote there. */
  private removable(ids: Iterable<string>): string[] {
    const all = [...ids]
    for (const id of all) {
      const shape = this.current(id)
      if (shape && kindOf(shape).isPin && shape.comments.length > 0) this.requireKept(shape, [])
      else this.requireOwn(id)
    }
    return all
  }

  /** Other people's comments have to stay as they are. */
  private requireKept(shape: Shape | undefined, wanted: readonly Comment[]): void {
    if (!shape || !this.isChecked) return
    const byId = new Map(wanted.map((comment) => [comment.id, comment]))
    for (const comment of shape.comments)
      if (!equalityDeep(comment, byId.get(comment.id)) && !isOwnComment(this.board, shape.id, comment))
        throw new EditError(t('During the workshop only facilitators can change other people’s comments.'))
  }

  private requireOwn(id: string): void {
    if (this.isChecked && !isOwn(this.board, id)) throw new EditError(notYours())
  }

  private requireOwnWords(id: string): void {
    const shape = this.current(id)
    if (!shape || !mayFillIn(this.board, shape)) this.requireOwn(id)
  }

  private requireLead(): void {
    if (this.isChecked) this.board.requireLead()
  }
}
