/** Far more values than any real message has. */
const MAX_VALUES = 200_000

/** For MessagePack's markers from 0xc0 on: how many bytes follow, or how many give a count and what it counts. */
const FIXED_BYTES: Readonly<Record<number, number>> = { 0xc0: 0, 0xc2: 0, 0xc3: 0, 0xca: 4, 0xcb: 8, 0xcc: 1, 0xcd: 2, 0xce: 4, 0xcf: 8, 0xd0: 1, 0xd1: 2, 0xd2: 4, 0xd3: 8 } // prettier-ignore
const COUNTED: Readonly<Record<number, readonly [countBytes: number, valuesEach: number]>> = { 0xc4: [1, 0], 0xc5: [2, 0], 0xc6: [4, 0], 0xd9: [1, 0], 0xda: [2, 0], 0xdb: [4, 0], 0xdc: [2, 1], 0xdd: [4, 1], 0xde: [2, 2], 0xdf: [4, 2] } // prettier-ignore

/**
 * Whether a message holds all the values that it declares. The decoder allocates an array as soon as it reads a
 * length, so without this a few kilobytes of nested lengths would exhaust memory.
 */
export function keepsItsWord(data: Uint8Array, maxValues = MAX_VALUES): boolean {
  let at = 0
  for (let read = 0, declared = 1; read < declared; read++) {
    const marker = data[at++]
    if (marker === undefined || declared > maxValues) return false
    if (marker < 0x80 || marker >= 0xe0) continue
    if (marker < 0xa0) declared += (marker & 0x0f) * (marker < 0x90 ? 2 : 1)
    else if (marker < 0xc0) at += marker & 0x1f
    else if (marker in FIXED_BYTES) at += FIXED_BYTES[marker] ?? 0
    else {
      const [countBytes, valuesEach] = COUNTED[marker] ?? []
      if (!countBytes) return false
      const count = data.subarray(at, (at += countBytes)).reduce((total, byte) => total * 256 + byte, 0)
      if (valuesEach) declared += count * valuesEach
      else at += count
    }
  }
  return at === data.length
}
