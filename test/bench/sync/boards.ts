import * as Y from 'yjs'
import { newBoard, opened } from '../../unit/files/harness'

/** A board as a Yjs update, and how many shapes it shows. */
export interface SizedBoard {
  readonly update: Uint8Array
  readonly count: number
}

/** Makes boards of any size from the shapes of one imported scene. */
export async function boardsFrom(scene: object) {
  const { shapes } = await opened(JSON.stringify(scene))

  function boardOf(count: number) {
    const board = newBoard()
    const copies = Array.from({ length: count }, (_, index) => {
      const shape = shapes[index % shapes.length]
      return {
        ...shape,
        id: undefined,
        order: undefined,
        y: shape.y + 3000 * Math.floor(index / shapes.length),
      }
    })
    return { board, ids: board.edit((edit) => edit.add(copies)) }
  }
  const fresh = (count: number): SizedBoard => ({
    update: Y.encodeStateAsUpdate(boardOf(count).board.doc),
    count,
  })

  return {
    fresh,
    /** With a long history of deletes: one shape is gone for every ten that are left. */
    worn(count: number): SizedBoard {
      const { board, ids } = boardOf(Math.round(count * 1.1))
      board.edit((edit) => edit.remove(ids.filter((_, index) => index % 11 === 0)))
      return { update: Y.encodeStateAsUpdate(board.doc), count: board.all().length }
    },
    countFor: (bytes: number) => Math.round((bytes * shapes.length) / fresh(shapes.length).update.length),
  }
}
