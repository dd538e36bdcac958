import type { Point } from '../../core/board/geometry/point'
import { NOTE_SIZE } from '../../core/board/kinds/note'
import { addShapes, newShape, type NewShape } from '../actions/add'
import type { Parts } from '../parts'
import { draftOverlay, putToolDown } from './drafting'
import type { Tool } from './tool'

export function noteTool(parts: Parts): Tool {
  const { board, text, toolOverlay } = parts

  function noteAt(note: NewShape, { x, y }: Point): NewShape {
    return { ...note, x: x - NOTE_SIZE / 2, y: y - NOTE_SIZE / 2, width: NOTE_SIZE, height: NOTE_SIZE }
  }

  function commit(note: NewShape): void {
    const keepPrivate = parts.keepPrivate.get()
    if (keepPrivate) {
      putToolDown(parts, [])
      return void keepPrivate([note])
    }
    const ids = addShapes(board, [note])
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
