import type { Board } from '../../board/board'
import { arrowTidying } from '../../board/board-contents'
import { withSoundStyles } from '../../board/document/record'
import { whenAssetsLoaded } from '../../board/drawing/pending-assets'
import { isFrame, kindOf } from '../../board/kinds'
import type { Shape } from '../../board/shape'
import type { Drawing, FileShape, Pictures } from '../drawing'
import { nextTask } from '../../board/next-task'
import { inSlices, partOf, type Job } from '../job'
import { unfetched } from '../refusal'
import { fitText } from './fit-text'

export interface Destination {
  readonly board: Board
  readonly put: Pictures['put']
}

/** Fetches the fonts and the code that shapes need, so that they are laid out and painted once. */
async function fetchAssets(shapes: readonly FileShape[], board: Board, job: Job): Promise<void> {
  const lettersByFont = new Map<Shape['font'], Set<string>>()
  await inSlices(shapes, job, (shape) => {
    const { text = '', font = 'sans' } = shape
    if (shape.runs || kindOf(shape).arrivesLate) return board.preview(shape)
    if (kindOf(shape).tiesEnds) arrowTidying()
    const letters = lettersByFont.get(font) ?? new Set()
    for (const letter of text) letters.add(letter)
    if (text) lettersByFont.set(font, letters)
  })
  // Measuring a letter asks for its font.
  for (const [font, letters] of lettersByFont) board.measure([...letters].join(''), font)
  await whenAssetsLoaded()
}

/** Keeps a drawing's pictures, and gives its shapes as the board will hold them. */
export async function finished(drawing: Drawing, destination: Destination, job: Job): Promise<FileShape[]> {
  const { board, put } = destination
  const hashes = new Map<string, string>()
  const hashOf = (name: string): string => hashes.get(name) ?? name
  await inSlices([...drawing.pictures], job, async ([name, content]) => hashes.set(name, await put(content)))
  await fetchAssets(drawing.shapes, board, partOf(job, 1, 1))
  const shapes: FileShape[] = []
  await inSlices(drawing.shapes, partOf(job, 1, 1), (read) => {
    const shape = withSoundStyles(drawing.source === 'foreign' && !read.image ? fitText(read, board) : read)
    const { image } = shape
    const parts = image?.parts && { parts: image.parts.map(hashOf) }
    if (image) shapes.push({ ...shape, image: { ...image, blob: hashOf(image.blob), ...parts } })
    else shapes.push(shape)
  })
  return shapes
}

/** A drawing with frames says what they hold. Any other joins the frame that it is dropped on. */
function withFrames(shapes: readonly FileShape[]): FileShape[] {
  const loose = shapes.some(isFrame) ? null : undefined
  return shapes.map((shape) => (shape.frame || shape.frame === loose ? shape : { ...shape, frame: loose }))
}

/** Adds drawings as they are, as one undo step. If that fails or is cancelled, nothing of them stays. */
export async function addDrawings(
  drawings: readonly Drawing[],
  destination: Destination,
  job: Job,
): Promise<void> {
  const lists: FileShape[][] = []
  for (const drawing of drawings) lists.push(await finished(drawing, destination, partOf(job, 0, 0.1)))
  // A file's notes are part of a drawing, and nobody's private writing.
  const isPublic = drawings.some(({ source }) => source !== 'loose')
  const adding = partOf(job, 0.1, 1)
  const { board } = destination
  // Only those who lead may add to the rounds.
  const rounds = board.isGuest.get() ? [] : drawings.flatMap(({ rounds = [] }) => rounds)
  const voting = rounds.length > 0 && (await import('../../board/voting/carried').catch(unfetched))
  await board.editInBatches(
    lists.flatMap(withFrames),
    (edit, batch) => {
      if (voting && rounds.length > 0) voting.addRounds(board, edit, rounds.splice(0))
      edit.add(batch, { isPublic })
    },
    async (share) => {
      adding.report(share)
      await nextTask()
      adding.signal.throwIfAborted()
    },
  )
}
