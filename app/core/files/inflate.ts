import { FILE_LIMITS } from './limits'
import { Refusal } from './refusal'

/** Unpacks text, and stops as soon as it is longer than any real drawing. */
export async function inflate(packed: Blob, format: 'deflate' | 'deflate-raw' = 'deflate'): Promise<Blob> {
  const reader = packed.stream().pipeThrough(new DecompressionStream(format)).getReader()
  const pieces: Uint8Array<ArrayBuffer>[] = []
  let room = FILE_LIMITS.textBytes
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if ((room -= next.value.length) < 0) throw new Refusal('unpacked')
    pieces.push(next.value)
  }
  return new Blob(pieces)
}
