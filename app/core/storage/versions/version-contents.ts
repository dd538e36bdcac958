import { Encoder } from '@msgpack/msgpack'
import { sha256 } from '@noble/hashes/sha2.js'
import { concatBytes } from '@noble/hashes/utils.js'
import { hex } from '@scure/base'
import { nanoid } from 'nanoid'
import { recordOf, type ShapeRecord } from '../../board/document/record'
import { nextTask } from '../../board/next-task'
import { asChosen } from '../../board/placement'
import { blobsOf, type Shape } from '../../board/shape'
import type { Version } from '../board-database'

/** Few enough to handle between two frames. */
export const SHAPES_PER_SLICE = 500

/** With the identities of its letters, so that two people who restore one text get it once. */
const versionRecordOf = (shape: Shape): ShapeRecord => ({
  ...recordOf(asChosen(shape)),
  ...(shape.letters && { letters: shape.letters }),
})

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
    await nextTask()
    const slice = shapes.slice(start, start + SHAPES_PER_SLICE)
    const bytes = concatBytes(...slice.map((shape) => encoder.encode([shape.id, versionRecordOf(shape)])))
    hash.update(bytes)
    await writer.write(bytes)
  }
  await writer.close()
  const contents = new Uint8Array(await packed)
  const version = {
    ...about,
    id: nanoid(),
    shapeCount: shapes.length,
    blobs: [...new Set(shapes.flatMap(blobsOf))],
    size: contents.length,
    digest: hex.encode(hash.digest()),
  }
  return { version, contents }
}
