import { MAX_BLOB_BYTES } from '../../access/blob-hash'
import { newId } from '../../board/new-id'
import { blobsOf, type ShapeInput } from '../../board/shape'
import { t } from '../../language/translate'
import { isMermaidFile } from '../diagrams/mermaid/source'
import { looseDrawing, STAND_IN_STYLE, type Drawing, type FileShape } from '../drawing'
import { kindOfFile } from '../file-kind'
import { inSlices, partOf, type Job } from '../job'
import { tally } from '../notices'
import { isPdfPart } from '../pdf/parts'
import { isNotTheFilesFault, Refusal, refusing, unfetched } from '../refusal'
import { notesFromCells } from './notes'
import type { Picture } from './picture'
import { isPlainPicture } from './plain-picture'
import type { Readers } from './readers'
import { tableFromCells } from './table'

/** A picture's longer side on the board, at most. */
const PLACED_SIDE = 640

function drawingOfPicture({ content, width, height, naturalWidth, backing }: Picture): Drawing {
  const scale = Math.min(naturalWidth / width, PLACED_SIDE / Math.max(width, height))
  const image = { blob: newId(), width, height }
  const shape = {
    id: newId(),
    type: 'image',
    width: width * scale,
    height: height * scale,
    image,
    fill: backing,
  }
  return looseDrawing([shape], new Map([[image.blob, content]]))
}

/** Checks and cleans the pictures that came inside a file. One that is unreadable does not spoil the rest. */
export async function withPreparedPictures(drawing: Drawing, readers: Readers, job: Job): Promise<Drawing> {
  const isBoard = drawing.source === 'meshboard'
  const prepared = new Map<string, Picture>()
  const pdfParts = new Map<string, Blob>()
  await inSlices([...drawing.pictures], job, async ([name, content]) => {
    try {
      if (content.size <= MAX_BLOB_BYTES && (await isPdfPart(content))) pdfParts.set(name, content)
      else prepared.set(name, await readers.picture(content, isBoard))
    } catch (error) {
      if (isNotTheFilesFault(error) || (error instanceof Refusal && error.reason === 'pictureSize'))
        throw error
    }
  })
  const notices = { ...drawing.notices }
  const shapes = drawing.shapes.map((shape): FileShape => {
    if (!shape.image || (shape.image.parts && blobsOf(shape).every((name) => pdfParts.has(name))))
      return shape
    const picture = prepared.get(shape.image.blob)
    if (picture)
      return {
        ...shape,
        fill: picture.backing ?? shape.fill,
        image: { ...shape.image, width: picture.width, height: picture.height },
      }
    tally(notices, 'missingPicture')
    // A board names its pictures by hash, so a peer may still bring this one.
    return isBoard
      ? shape
      : { ...shape, ...STAND_IN_STYLE, image: null, crop: null, text: t('Missing picture') }
  })
  const pictures = new Map([...prepared].map(([name, { content }]) => [name, content]))
  return { ...drawing, shapes, pictures: new Map([...pictures, ...pdfParts]), notices }
}

/** A table of one column looks like any other text, so here the name counts. */
async function readTable(file: Blob, note?: ShapeInput | 'table'): Promise<Drawing> {
  const isNamedSo = file instanceof File && /\.[ct]sv$/i.test(file.name)
  const { title, rows, notices } = await (await import('./csv').catch(unfetched)).readCsv(file, isNamedSo)
  return {
    ...(note === 'table' ? tableFromCells(rows, title) : notesFromCells(rows, note, title)),
    notices,
    isCells: true,
  }
}

/** Reads any file that Meshboard takes, and touches no board. A spreadsheet's cells become a table, or notes like `note`. */
export async function readFile(
  file: Blob,
  readers: Readers,
  job: Job,
  note?: ShapeInput | 'table',
): Promise<Drawing> {
  const kind = await kindOfFile(file)
  if (kind === 'unknown' && !(await isMermaidFile(file))) return readTable(file, note)
  if (kind === 'application/pdf') return readers.pdf(file, job)
  if (await refusing('damaged', () => isPlainPicture(file, kind)))
    return drawingOfPicture(await readers.picture(file, false))
  return withPreparedPictures(await readers.drawing(file, job.signal), readers, partOf(job, 0.5, 1))
}
