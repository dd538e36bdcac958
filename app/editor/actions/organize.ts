import type { Board } from '../../core/board/board'
import { newId } from '../../core/board/new-id'
import type { Shape, ShapePatch } from '../../core/board/shape'
import type { Selecting } from '../parts'
import { isFrame } from '../../core/board/kinds'

function updateEach(board: Board, shapes: readonly Shape[], patchFor: (shape: Shape) => ShapePatch): void {
  board.pace.gradually(() =>
    board.edit((edit) => shapes.forEach((shape) => edit.update(shape.id, patchFor(shape)))),
  )
}

export function group({ board, selection }: Selecting): void {
  const id = newId()
  // Groups nest whole, or a click on each part would pick something different.
  selection.set(selection.withGroups(selection.now.unlocked))
  updateEach(board, selection.now.shapes, (shape) => {
    const outermost = selection.groupOf(shape)
    return {
      groups: shape.groups.toSpliced(
        outermost === undefined ? 0 : shape.groups.indexOf(outermost) + 1,
        0,
        id,
      ),
    }
  })
}

export function ungroup({ board, selection }: Selecting): void {
  updateEach(board, selection.now.unlocked, (shape) => ({
    groups: shape.groups.filter((id) => id !== selection.groupOf(shape)),
  }))
}

export function setLocked(board: Board, shapes: readonly Shape[], locked: boolean): void {
  updateEach(board, shapes, () => ({ locked }))
}

/** Takes a link from `linkFromTyping`, or null to remove it. */
export function setLink({ board, selection }: Selecting, link: string | null): void {
  updateEach(board, selection.now.unlocked, () => ({ link }))
}

export function removeFrames({ board, selection }: Selecting): void {
  const frames = selection.now.unlocked.filter(isFrame)
  const content = frames.flatMap((frame) => board.childrenOf(frame.id))
  board.edit((edit) => edit.remove(frames.map((frame) => frame.id)))
  selection.set(content.filter((shape) => !shape.locked))
}
