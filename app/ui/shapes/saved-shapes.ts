import { utf8 } from '@scure/base'
import * as Y from 'yjs'
import { blobHashOf } from '../../core/access/blob-hash'
import { Board } from '../../core/board/board'
import { copiesOf } from '../../core/board/copies'
import { whenAssetsLoaded } from '../../core/board/drawing/pending-assets'
import { kindOf } from '../../core/board/kinds'
import { blobsOf, LIMITS, type NamedInput, type Shape } from '../../core/board/shape'
import type { MeasureText } from '../../core/board/text/fonts'
import { readExcalidrawItems } from '../../core/files/excalidraw/read'
import { finished } from '../../core/files/import/add-drawings'
import { withPreparedPictures } from '../../core/files/import/read-file'
import type { Readers } from '../../core/files/import/readers'
import { inSlices, UNWATCHED, type Job } from '../../core/files/job'
import { parseJson, textOf } from '../../core/files/json'
import type { Notices } from '../../core/files/notices'
import { refusing } from '../../core/files/refusal'
import { t } from '../../core/language/translate'
import { ITEM_LIMITS, type SavedItem } from '../../core/storage/saved-items'
import { readShapes } from '../../editor/actions/copied-shapes'
import { writeShapes } from '../../editor/actions/write-shapes'

export interface NewItem {
  /** It follows from what was saved, so that saving the same again adds nothing. */
  readonly id: string
  readonly item: SavedItem
  readonly pictures: ReadonlyMap<string, Blob>
}

const idOf = (source: string): string => blobHashOf(utf8.decode(source))

export const hashesIn = (shapes: readonly NamedInput[]): Set<string> => new Set(shapes.flatMap(blobsOf))

/** Comments, votes and the names of authors belong to the board that the shapes were on, and stay there. */
export function itemFrom(name: string, all: readonly NamedInput[], pictures: NewItem['pictures']): NewItem {
  const kept = all.filter((shape) => !kindOf(shape).isPin)
  const shapes = writeShapes(kept.map((shape) => ({ ...shape, comments: [], votes: 0, author: '' })))
  if (kept.length > ITEM_LIMITS.shapes || shapes.length > ITEM_LIMITS.letters)
    throw new Error(t('This is too large for a library. Save it in parts.'))
  return {
    id: idOf(shapes),
    item: { name: name.slice(0, LIMITS.titleLength), savedAt: Date.now(), shapes },
    pictures,
  }
}

/** An item that cannot be read has an empty picture, and says why when it is used. */
export function shapesToShow(saved: string): Shape[] {
  try {
    return readShapes(saved)
  } catch {
    return []
  }
}

/** An item's shapes as they would be drawn on a board. */
export async function drawnShapes(
  shapes: readonly NamedInput[],
  measure: MeasureText,
): Promise<readonly Shape[]> {
  const copies = copiesOf(shapes)
  const board = new Board(new Y.Doc(), { measure })
  // This asks for the fonts and the code that the shapes need.
  for (const shape of copies) board.preview(shape)
  await whenAssetsLoaded()
  board.edit((edit) => edit.add(copies))
  await whenAssetsLoaded()
  return board.all()
}

/** The items of an `.excalidrawlib`, in its order, and what could not be kept of them. */
export async function itemsInFile(
  file: Blob,
  board: Board,
  readers: Readers,
  job: Job,
): Promise<{ items: NewItem[]; notices: Notices[] }> {
  const read = await refusing('damaged', async () => readExcalidrawItems(parseJson(await textOf(file))))
  if (read.length === 0) throw new Error(t('This file holds no library items.'))
  if (read.length > ITEM_LIMITS.inOneFile)
    throw new Error(t('This is too large for a library. Save it in parts.'))
  const [items, notices, now] = [[] as NewItem[], [] as Notices[], Date.now()]
  await inSlices(read, job, async ({ drawing, source }, place) => {
    const pictures = new Map<string, Blob>()
    async function put(picture: Blob): Promise<string> {
      const hash = blobHashOf(new Uint8Array(await picture.arrayBuffer()))
      pictures.set(hash, picture)
      return hash
    }
    const prepared = await withPreparedPictures(drawing, readers, UNWATCHED)
    notices.push(prepared.notices)
    const shapes = await finished(prepared, { board, put }, UNWATCHED)
    if (shapes.length === 0) return
    const { item } = itemFrom(drawing.title, shapes, pictures)
    items.push({ id: idOf(drawing.title + source), item: { ...item, savedAt: now - place }, pictures })
  })
  return { items, notices }
}
