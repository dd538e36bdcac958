import type { Board } from '../../core/board/board'
import { frameAround, framesWithin, withContent } from '../../core/board/containers'
import { copiesOf } from '../../core/board/copies'
import { boundsOfBox, encloses, unionOf } from '../../core/board/geometry/bounds'
import { ORIGIN, type Point } from '../../core/board/geometry/point'
import { isContainer, isFrame, isNote, isTopic, kindOf } from '../../core/board/kinds'
import { newId } from '../../core/board/new-id'
import { compareDepth, type NamedInput, type Shape, type ShapeInput } from '../../core/board/shape'
import { t } from '../../core/language/translate'
import type { Parts, Selecting } from '../parts'
import { offsetBeside } from '../../core/board/beside'

const NUDGE = { x: 20, y: 20 }

/** A shape of some kind in the current style, yet to be placed. */
export function newShape({ styles, author }: Pick<Parts, 'styles' | 'author'>, type: string): NamedInput {
  const id = newId()
  const style = styles.forNew(type)
  const seed = [...id].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 2 ** 20, 1)
  return {
    ...style,
    ...kindOf({ type }).firstFields,
    id,
    type,
    ...('roughness' in style && { seed }),
    ...(isNote({ type }) && { author: author() }),
  }
}

/** A frame with the next number for a name, which can be read at the present zoom. */
export function newFrame(
  parts: Pick<Parts, 'board' | 'view' | 'styles' | 'author'>,
): NamedInput & { fontSize: number } {
  const text = t('Frame {number}', { number: parts.board.frames().length + 1 })
  return { ...newShape(parts, 'frame'), text, fontSize: Math.round(16 / Math.min(1, parts.view.zoom)) }
}

/** Unlocked copies of shapes from anywhere, ready to add, with the ids to select once they are. */
export function copiesFor(
  board: Board,
  shapes: readonly ShapeInput[],
  offset: Point,
): { copies: NamedInput[]; outermost: string[] } {
  const copies = copiesOf(shapes, offset)
  const held = new Set(copies.flatMap(({ id, frame }) => (frame ? id : [])))
  const isCarried = ({ id, start, end }: NamedInput): boolean =>
    held.has(id) || (held.has(start?.shape ?? '') && held.has(end?.shape ?? ''))
  const outermost = copies.flatMap((copy) => (isCarried(copy) ? [] : copy.id))
  for (const [index, copy] of copies.entries()) {
    // What is locked into a frame, such as a page of a PDF, stays so.
    if (!copy.frame) Object.assign(copy, { locked: false })
    // Votes and comments go along with what was cut, but a second shape must not claim them too.
    if (board.get(shapes[index]?.id ?? '')) Object.assign(copy, { votes: 0, comments: [] })
    // A place among another board's slides means nothing here.
    else if (copy.page) Object.assign(copy, { page: null })
    if (!copy.frame && isContainer(copy)) {
      const bounds = boundsOfBox({ x: 0, y: 0, width: 0, height: 0, ...copy })
      Object.assign(copy, { frame: frameAround(framesWithin(board, bounds), bounds)?.id ?? null })
    }
  }
  // A pin is nothing without its thread.
  return { copies: copies.filter((copy) => !kindOf(copy).isPin || copy.comments?.length), outermost }
}

/** Adds copies, and selects them. */
export function addCopies(
  { board, selection }: Selecting,
  shapes: readonly ShapeInput[],
  offset: Point,
  mergeKey?: unknown,
): void {
  const { copies, outermost } = copiesFor(board, shapes, offset)
  board.edit((edit) => edit.add(copies), { mergeKey })
  board.pace.whenShown(() => selection.setIds(outermost))
}

/** As `addCopies`, but clear of the same shapes if they are there already. The view follows them if it must. */
export function addBeside(
  parts: Selecting & Pick<Parts, 'view'>,
  shapes: readonly Shape[],
  offset: Point,
): void {
  const { board, selection, view } = parts
  // A container that lays its children out makes room itself.
  const parent = offset === ORIGIN ? board.get(shapes[0]?.frame ?? '') : undefined
  if (parent && isTopic(parent)) {
    const { copies, outermost } = copiesFor(board, shapes, ORIGIN)
    board.edit((edit) =>
      edit.add(
        copies.map((copy) =>
          outermost.includes(copy.id) && isTopic(copy) ? { ...copy, frame: parent.id } : copy,
        ),
      ),
    )
    return selection.setIds(outermost)
  }
  const clear = parent && !isFrame(parent) ? NUDGE : offsetBeside(board, shapes, offset)
  board.pace.gradually(() => addCopies(parts, shapes, clear))
  board.pace.whenShown(() => {
    const added = unionOf(selection.now.shapes)
    if (added && clear !== offset && !encloses(view.freeBounds(), added)) view.reveal(added)
  })
}

/** What a copy of these shapes holds, back to front. */
export function toCopy(board: Board, shapes: readonly Shape[]): Shape[] {
  // Cells go as a table of their own.
  const tables = board.getMany(new Set(shapes.flatMap(({ slot, frame }) => (slot && frame) || [])))
  return [...new Set([...tables, ...withContent(board, shapes)])].sort(compareDepth)
}
