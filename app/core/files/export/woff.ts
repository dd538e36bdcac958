const [WOFF_HEADER, WOFF_ENTRY, FONT_HEADER, FONT_ENTRY] = [44, 20, 12, 16]

async function inflated(bytes: ArrayBuffer): Promise<ArrayBuffer> {
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')),
  ).arrayBuffer()
}

/** The plain font inside one of the bundled WOFF files. fontkit would inflate its outlines again for every letter. */
export async function unpackWoff(woff: ArrayBuffer): Promise<ArrayBuffer> {
  const from = new DataView(woff)
  const [flavor, tables, size] = [from.getUint32(4), from.getUint16(12), from.getUint32(16)]
  const font = new Uint8Array(size)
  const to = new DataView(font.buffer)
  to.setUint32(0, flavor)
  to.setUint16(4, tables)
  let end = FONT_HEADER + tables * FONT_ENTRY
  for (let table = 0; table < tables; table++) {
    const field = (index: number): number => from.getUint32(WOFF_HEADER + table * WOFF_ENTRY + 4 * index)
    const [tag, start, packedLength, length, checksum] = [field(0), field(1), field(2), field(3), field(4)]
    const packed = woff.slice(start, start + packedLength)
    font.set(new Uint8Array(packedLength < length ? await inflated(packed) : packed), end)
    for (const [index, value] of [tag, checksum, end, length].entries())
      to.setUint32(FONT_HEADER + table * FONT_ENTRY + 4 * index, value)
    end += Math.ceil(length / 4) * 4
  }
  return font.buffer
}
