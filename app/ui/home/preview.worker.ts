// Opening a large board takes far longer than a frame, so Home has it done on this thread.
import { randomBytes } from '@noble/hashes/utils.js'
import * as Y from 'yjs'
import { FONT_SOURCES } from '../../browser/files/font-sources'
import { browserStore } from '../../browser/storage/store'
import { deviceFrom } from '../../core/access/device'
import { Board } from '../../core/board/board'
import { whenAssetsLoaded } from '../../core/board/drawing/pending-assets'
import { roughGenerator } from '../../core/board/drawing/rough-generator'
import type { Theme } from '../../core/board/palette'
import { descriptorsOf, FONT_FACES, unmeasured, type MeasureText } from '../../core/board/text/fonts'
import { newsOf } from '../../core/changes/news'
import type { Seen } from '../../core/changes/seen'
import { nameOf, readFontsFor } from '../../core/files/export/fonts'
import { readPageWords } from '../../core/files/pdf/page-words'
import { withBoardDatabase, type BoardDatabase } from '../../core/storage/board-database'
import { deviceSeed, findBoard, type BoardRecord } from '../../core/storage/library/library'
import { writePreview, type Preview } from '../../core/storage/library/previews'
import { readUpdates } from '../../core/storage/log/update-log'
import { readBlob } from '../../core/storage/pictures/blobs'
import { speedUpCoding } from '../../core/yjs/quick-coding'
import { createOffscreenContext } from '../../render/context'
import type { decodePicture } from '../../browser/files/decode-picture'
import { EM, setFont } from '../../render/text-painter'
import { paintOverview } from './overview'
import type { Previews, Summary } from './preview-kinds'
import { wordsOn } from './search'

/** Whose news is wanted. This thread cannot read the settings. */
export interface Reader {
  readonly name: string
  readonly seen: Seen
}

export type PreviewOrder = { readonly record: BoardRecord } & (
  { readonly name: Theme } | { readonly name: 'summary'; readonly reader: Reader }
)

/** Only a page can decode an SVG picture or a PDF. It answers on the port that comes with this. */
export type DecodeOrder = Parameters<typeof decodePicture>

/** The faces that this thread's canvases draw with. */
declare const fonts: FontFaceSet

const SIZE = { width: 480, height: 300 }
const ruler = createOffscreenContext(1, 1)
const addedFonts = new Set<string>()
/** Of the board that is being painted. */
const widths = new Map<string, number>()
let device: string | undefined

speedUpCoding()

const measure: MeasureText = (text, font, emphasis) => {
  const key = `${font} ${emphasis} ${text}`
  let width = widths.get(key)
  if (width === undefined) {
    setFont(ruler, { font, emphasis })
    widths.set(key, (width = ruler.measureText(text).width / EM))
  }
  return width
}

async function addFontsFor(board: Board): Promise<void> {
  const missing = FONT_SOURCES.filter((source) => !addedFonts.has(nameOf(source) + source.unicodeRange))
  const files = await readFontsFor(board.all(), missing, 'woff2')
  for (const { bytes, unicodeRange, ...face } of files) {
    fonts.add(
      await new FontFace(FONT_FACES[face.font].family, bytes, {
        ...descriptorsOf(face),
        unicodeRange,
      }).load(),
    )
    addedFonts.add(nameOf(face) + unicodeRange)
  }
  if (files.length === 0) return
  widths.clear()
  board.remeasure()
}

function decodeOnPage(...order: DecodeOrder): Promise<ImageBitmap> {
  const { port1, port2 } = new MessageChannel()
  postMessage(order, { transfer: [port2] })
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => (data ? resolve(data) : reject(new Error('The picture is unreadable.')))
  })
}

async function paint(
  doc: Y.Doc,
  theme: Theme,
  database: BoardDatabase,
  isOwner: boolean,
): Promise<ArrayBuffer> {
  widths.clear()
  const board = new Board(doc, { measure, readOnly: true, isOwner })
  roughGenerator()
  await whenAssetsLoaded()
  // Without its fonts, the picture is still worth having.
  await addFontsFor(board).catch(() => {})
  return (
    await paintOverview(board.all(), SIZE, theme, (hash) => readBlob(database, hash), decodeOnPage)
  ).arrayBuffer()
}

async function summarize(
  doc: Y.Doc,
  reader: Reader,
  database: BoardDatabase,
  isOwner: boolean,
): Promise<Omit<Summary, keyof Preview>> {
  device ??= deviceFrom(await deviceSeed(browserStore, randomBytes)).subject
  const board = new Board(doc, { measure: unmeasured, readOnly: true, isOwner })
  return {
    ...wordsOn(board, await readPageWords(board.all(), (hash) => readBlob(database, hash))),
    news: newsOf(doc, reader.seen, { device, name: reader.name }, board.withheld),
    reader: JSON.stringify(reader),
  }
}

async function make(order: PreviewOrder): Promise<Previews[keyof Previews] | null> {
  const { id, changedAt } = order.record
  // Opening the database of a board that is not stored would make one.
  const record = await findBoard(browserStore, id)
  if (!record) return null
  const isOwner = record.role === 'owner'
  const times = { changedAt, readAt: Date.now() }
  const preview = await withBoardDatabase(browserStore, id, async (database) => {
    const [doc, updates] = [new Y.Doc(), await readUpdates(database)]
    doc.transact(() => updates.forEach((update) => Y.applyUpdate(doc, update)))
    return order.name === 'summary'
      ? { ...times, ...(await summarize(doc, order.reader, database, isOwner)) }
      : { ...times, png: await paint(doc, order.name, database, isOwner) }
  })
  // In a store that is full, it is made again at the next visit.
  await writePreview(browserStore, id, order.name, preview).catch(() => {})
  return preview
}

addEventListener('message', ({ data, ports: [port] }: MessageEvent<PreviewOrder>) => {
  void make(data)
    .catch(() => null)
    .then((preview) => port?.postMessage(preview))
})
