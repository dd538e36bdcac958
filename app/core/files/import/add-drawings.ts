import type { Board } from '../../board/board'
import type { ShapeInput } from '../../board/shape'
import type { Drawing, FileShape, Pictures } from '../drawing'
import { batchesOf, inSlices, partOf, type Job } from '../job'
import { fitText } from './fit-text'

/** Each batch is one transaction, which peers are sent and the screen shows. */
const BATCH_SIZE = 1000

export interface Destination {
  readonly board: Board
  readonly put: Pictures['put']
  /** Adds shapes to the board, in the undo step that has this key. */
  add(shapes: readonly ShapeInput[], mergeKey: unknown): unknown
  /** Resolves when the fonts of all text measured so far are ready. */
  whenAssetsLoaded(): Promise<void>
}

/** Keeps a drawing's pictures, and gives its shapes as the board will hold them. */
async function finished(drawing: Drawing, destination: Destination, job: Job): Promise<FileShape[]> {
  const { board, put } = destination
  const hashes = new Map<string, string>()
  await inSlices([...drawing.pictures], job, async ([name, content]) => hashes.set(name, await put(content)))
  await inSlices(
    drawing.shapes,
    partOf(job, 1, 1),
    ({ text, font = 'sans' }) => text && board.measure(text, font),
  )
  await destination.whenAssetsLoaded()
  const shapes: FileShape[] = []
  await inSlices(drawing.shapes, partOf(job, 1, 1), (shape) => {
    const { image } = shape
    if (image) shapes.push({ ...shape, image: { ...image, blob: hashes.get(image.blob) ?? image.blob } })
    else shapes.push(drawing.source === 'excalidraw' ? fitText(shape, board) : shape)
  })
  return shapes
}

/** Adds drawings as they are, as one undo step. If that fails or is cancelled, nothing of them stays. */
export async function addDrawings(
  drawings: readonly Drawing[],
  destination: Destination,
  job: Job,
): Promise<void> {
  const { board, add } = destination
  const lists: FileShape[][] = []
  for (const drawing of drawings) lists.push(await finished(drawing, destination, partOf(job, 0, 0.1)))
  const shapes = lists.flat()
  const step = Symbol()
  try {
    await inSlices(batchesOf(shapes, BATCH_SIZE), partOf(job, 0.1, 1), (batch) => add(batch, step))
  } catch (error) {
    board.history.discard(step)
    // An edit made meanwhile has split the step in two.
    const left = shapes.map(({ id }) => id).filter(board.get)
    if (left.length > 0) board.edit((edit) => edit.remove(left))
    throw error
  }
}
