import type { Point } from '../../core/board/geometry/point'
import { NOTE_SIZE } from '../../core/board/kinds/note'
import { newShape } from '../actions/add'
import { type NamedInput } from '../../core/board/shape'
import type { Parts } from '../parts'
import { draftOverlay, putToolDown } from './drafting'
import type { Tool } from './tool'

export function noteTool(parts: Parts): Tool {
  const { board, text, toolOverlay } = parts

  function noteAt(note: NamedInput, { x, y }: Point): NamedInput {
    return { ...note, x: x - NOTE_SIZE / 2, y: y - NOTE_SIZE / 2, width: NOTE_SIZE, height: NOTE_SIZE }
  }

  function commit(note: NamedInput): void {
    const ids = board.edit((edit) => edit.add([note]), { mergeKey: note.id })
    putToolDown(parts, ids)
    for (const added of board.getMany(ids)) text.start(added)
  }

  return {
    place: (center) => commit(noteAt(newShape(parts, 'note'), center)),
    press({ point }) {
      let note = noteAt(newShape(parts, 'note'), point)
      toolOverlay.set(draftOverlay(board, note))
      return {
        move(pointer) {
          note = noteAt(note, pointer.point)
          toolOverlay.set(draftOverlay(board, note))
        },
        release: () => commit(note),
      }
    },
  }
}
