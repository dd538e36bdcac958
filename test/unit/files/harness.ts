import * as Y from 'yjs'
import { Board } from '../../../app/core/board/board'
import type { Drawing } from '../../../app/core/files/drawing'
import { addDrawings } from '../../../app/core/files/import/add-drawings'
import { readDrawing } from '../../../app/core/files/import/read-drawing'
import { UNWATCHED, type Job } from '../../../app/core/files/job'

export const newBoard = () => new Board(new Y.Doc(), { measure: (text) => text.length * 0.5 })

export function addTo(board: Board, drawing: Drawing, job: Job = UNWATCHED) {
  return addDrawings([drawing], { board, put: (picture) => picture.text() }, job)
}

export async function opened(content: BlobPart) {
  const drawing = await readDrawing(new Blob([content]))
  const board = newBoard()
  await addTo(board, drawing)
  return { ...drawing, board, shapes: board.all() }
}

export const reasonFor = (content: BlobPart) =>
  readDrawing(new Blob([content])).then(
    () => 'accepted',
    (error) => error.reason,
  )

export const scene = (elements: unknown[], rest = {}) =>
  JSON.stringify({ type: 'excalidraw', version: 2, elements, ...rest })

export const box = (id: string, rest = {}) => ({
  id,
  type: 'rectangle',
  x: 0,
  y: 0,
  width: 200,
  height: 100,
  ...rest,
})
