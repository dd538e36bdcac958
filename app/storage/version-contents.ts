import { decodeMultiStream, Encoder } from '@msgpack/msgpack'
import { sha256 } from '@noble/hashes/sha2.js'
import { concatBytes } from '@noble/hashes/utils.js'
import { hex } from '@scure/base'
import { nanoid } from 'nanoid'
import * as Y from 'yjs'
import { Board } from '../board/board'
import { readRecord, recordOf } from '../board/document/record'
import { ShapeStore } from '../board/document/shape-store'
import type { Shape } from '../board/shape'
import type { MeasureText } from '../board/text/fonts'
import { t } from '../language/translate'
import type { BoardDatabase, Version } from './board-database'

/** Few enough to handle between two frames. */
const SHAPES_PER_SLICE = 500

/** Lets input and painting in. A timer would not do, as hidden tabs slow those down. */
function breathe(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel()
  port2.postMessage(null)
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close())
}

/** A version's contents are gzipped MessagePack: an `[id, record]` pair for each shape. */
export async function packVersion(
  shapes: readonly Shape[],
  about: Pick<Version, 'reason' | 'name' | 'takenAt'>,
): Promise<{ version: Version; contents: Uint8Array<ArrayBuffer> }> {
  const [encoder, hash] = [new Encoder(), sha256.create()]
  const gzip = new CompressionStream('gzip')
  const packed = new Response(gzip.readable).arrayBuffer()
  const writer = gzip.writable.getWriter()
  for (let start = 0; start < shapes.length; start += SHAPES_PER_SLICE) {
    await breathe()
    const slice = shapes.slice(start, start + SHAPES_PER_SLICE)
    const bytes = concatBytes(...slice.map((shape) => encoder.encode([shape.id, recordOf(shape)])))
    hash.update(bytes)
    await writer.write(bytes)
  }
  await writer.close()
  const contents = new Uint8Array(await packed)
  const version = {
    ...about,
    id: nanoid(),
    shapeCount: shapes.length,
    blobs: [...new Set(shapes.flatMap((shape) => shape.image?.blob ?? []))],
    size: contents.length,
    digest: hex.encode(hash.digest()),
  }
  return { version, contents }
}

/** A version as a board of its own, to look at or to restore from. */
export async function openVersion(
  database: BoardDatabase,
  { id }: Version,
  measure: MeasureText,
): Promise<Board> {
  const doc = new Y.Doc()
  const store = new ShapeStore(doc)
  let slice: Shape[] = []
  const storeSlice = (): void => doc.transact(() => slice.forEach((shape) => store.create(shape)))
  try {
    const contents = (await database.get('versionContents', id)) ?? new Uint8Array()
    const plain = new Blob([contents]).stream().pipeThrough(new DecompressionStream('gzip'))
    for await (const pair of decodeMultiStream(plain)) {
      const shape = readRecord(...(pair as [string, unknown]))
      if (!shape || slice.push(shape) < SHAPES_PER_SLICE) continue
      storeSlice()
      slice = []
      await breathe()
    }
  } catch (cause) {
    throw new Error(t('This version is damaged, so it cannot be shown. The board itself is unharmed.'), {
      cause,
    })
  }
  storeSlice()
  return new Board(doc, { measure, readOnly: true })
}
