import { concatBytes } from '@noble/hashes/utils.js'

/** Exif and XMP, IPTC, and comments. */
const NOTE_MARKERS = [0xe1, 0xed, 0xfe]
const START_OF_SCAN = 0xda

/** A JPEG without the segments that say who made it, and where. */
export function withoutJpegNotes(jpeg: Uint8Array): Uint8Array {
  const kept: Uint8Array[] = []
  let [from, at] = [0, 2]
  while (jpeg[at] === 0xff && jpeg[at + 1] !== START_OF_SCAN && jpeg[at + 1] !== 0xff) {
    const end = at + 2 + (jpeg[at + 2] ?? 0) * 256 + (jpeg[at + 3] ?? 0)
    if (NOTE_MARKERS.includes(jpeg[at + 1] ?? 0)) {
      kept.push(jpeg.subarray(from, at))
      from = end
    }
    at = end
  }
  return from === 0 ? jpeg : concatBytes(...kept, jpeg.subarray(from))
}
