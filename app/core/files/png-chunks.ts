import crc32 from 'crc-32'
import { byteString, bytesOfByteString } from './byte-string'
import { FILE_LIMITS } from './limits'
import { Refusal } from './refusal'

const SIGNATURE_BYTES = 8
const END_BYTES = 12
const MAX_CHUNKS = 100_000

export interface PngChunk {
  readonly type: string
  readonly data: Uint8Array
}

export async function chunksOfPng(file: Blob): Promise<PngChunk[]> {
  if (file.size > FILE_LIMITS.pictureBytes) throw new Refusal('pictureSize')
  const bytes = new Uint8Array(await file.arrayBuffer())
  const view = new DataView(bytes.buffer)
  const chunks: PngChunk[] = []
  // Each is a length, a type, the data and a checksum.
  for (let at = SIGNATURE_BYTES; at + 12 <= bytes.length; at += 12 + view.getUint32(at)) {
    const type = byteString(bytes.subarray(at + 4, at + 8))
    chunks.push({ type, data: bytes.subarray(at + 8, at + 8 + view.getUint32(at)) })
    if (type === 'IEND') return chunks
    if (chunks.length > MAX_CHUNKS) throw new Refusal('parts')
  }
  throw new Refusal('truncated')
}

/** A PNG with one more chunk, before its last. */
export function withPngChunk(png: Blob, type: string, data: Uint8Array<ArrayBuffer>): Blob {
  const name = bytesOfByteString(type)
  const [length, checksum] = [new DataView(new ArrayBuffer(4)), new DataView(new ArrayBuffer(4))]
  length.setUint32(0, data.length)
  checksum.setInt32(0, crc32.buf(data, crc32.buf(name)))
  return new Blob([png.slice(0, -END_BYTES), length, name, data, checksum, png.slice(-END_BYTES)])
}
