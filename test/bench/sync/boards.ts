import * as Y from 'yjs'
import { newBoard, opened } from '../../unit/files/harness'

/** Makes boards of any size from the shapes of one imported scene, as Yjs updates. */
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
  const fresh = (count: number) => Y.encodeStateAsUpdate(boardOf(count).board.doc)

  return {
    fresh,
    /** With a long history of deletes: one shape is gone for every ten that are left. */
    worn(count: number): Uint8Array {
      const { board, ids } = boardOf(Math.round(count * 1.1))
      board.edit((edit) => edit.remove(ids.filter((_, index) => index % 11 === 0)))
      return Y.encodeStateAsUpdate(board.doc)
    },
    countFor: (bytes: number) => Math.round((bytes * shapes.length) / fresh(shapes.length).length),
  }
}
