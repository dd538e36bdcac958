// Opening a large board takes far longer than a frame, so Home has it done on this thread.
import * as Y from 'yjs'
import { FONT_SOURCES } from '../../browser/files/font-sources'
import { browserStore } from '../../browser/storage/store'
import { Board } from '../../core/board/board'
import { roughGenerator } from '../../core/board/drawing/rough-generator'
import type { Theme } from '../../core/board/palette'
import { FONT_FACES, type MeasureText } from '../../core/board/text/fonts'
import { readFontsFor } from '../../core/files/export/fonts'
import { withBoardDatabase, type BoardDatabase } from '../../core/storage/board-database'
import { unmeasured } from '../../core/storage/library/copy-board'
import { findBoard, type BoardRecord } from '../../core/storage/library/library'
import { writePreview, type Previews } from '../../core/storage/library/previews'
import { readUpdates } from '../../core/storage/log/update-log'
import { readBlob } from '../../core/storage/pictures/blobs'
import { createOffscreenContext } from '../../render/context'
import { EM, setFont } from '../../render/text-painter'
import { paintOverview } from './overview'
import { wordsOn } from './search'

export interface PreviewOrder {
  readonly record: BoardRecord
  readonly name: keyof Previews
}

/** The faces that this thread's canvases draw with. */
declare const fonts: FontFaceSet

const SIZE = { width: 480, height: 300 }
const ruler = createOffscreenContext(1, 1)
const addedFonts = new Set<string>()

const measure: MeasureText = (text, font) => {
  setFont(ruler, { font })
  return ruler.measureText(text).width / EM
}

async function addFontsFor(board: Board): Promise<void> {
  const missing = FONT_SOURCES.filter(({ font, unicodeRange }) => !addedFonts.has(font + unicodeRange))
  const files = await readFontsFor(board.all(), missing, 'woff2')
  for (const { font, bytes, unicodeRange } of files) {
    fonts.add(await new FontFace(FONT_FACES[font].family, bytes, { unicodeRange }).load())
    addedFonts.add(font + unicodeRange)
  }
  if (files.length > 0) board.remeasure()
}

async function paint(doc: Y.Doc, theme: Theme, database: BoardDatabase): Promise<ArrayBuffer> {
  const board = new Board(doc, { measure, readOnly: true })
  roughGenerator()
  // Without its fonts, the picture is still worth having.
  await addFontsFor(board).catch(() => {})
  return (await paintOverview(board.all(), SIZE, theme, (hash) => readBlob(database, hash))).arrayBuffer()
}

async function make({ record, name }: PreviewOrder): Promise<Previews[keyof Previews] | null> {
  // Opening the database of a board that is not stored would make one.
  if (!(await findBoard(browserStore, record.id))) return null
  const times = { changedAt: record.changedAt, readAt: Date.now() }
  const preview = await withBoardDatabase(browserStore, record.id, async (database) => {
    const [doc, updates] = [new Y.Doc(), await readUpdates(database)]
    doc.transact(() => updates.forEach((update) => Y.applyUpdate(doc, update)))
    if (name !== 'summary') return { ...times, png: await paint(doc, name, database) }
    return { ...times, ...wordsOn(new Board(doc, { measure: unmeasured, readOnly: true })) }
  })
  // In a store that is full, it is made again at the next visit.
  await writePreview(browserStore, record.id, name, preview).catch(() => {})
  return preview
}

addEventListener('message', ({ data }: MessageEvent<PreviewOrder>) => {
  void make(data)
    .catch(() => null)
    .then((preview) => postMessage(preview))
})
