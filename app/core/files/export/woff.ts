const [WOFF_HEADER, WOFF_ENTRY, FONT_HEADER, FONT_ENTRY] = [44, 20, 12, 16]

export interface WoffTable {
  readonly tag: number
  readonly checksum: number
  readonly bytes: ArrayBuffer
  readonly isDeflated: boolean
}

export function tablesOfWoff(woff: ArrayBuffer): WoffTable[] {
  const from = new DataView(woff)
  return Array.from({ length: from.getUint16(12) }, (_, table) => {
    const field = (index: number): number => from.getUint32(WOFF_HEADER + table * WOFF_ENTRY + 4 * index)
    const [tag, start, packedLength, length, checksum] = [field(0), field(1), field(2), field(3), field(4)]
    return {
      tag,
      checksum,
      bytes: woff.slice(start, start + packedLength),
      isDeflated: packedLength < length,
    }
  })
}

/** A plain font of a WOFF file's tables, once they are inflated. */
export function fontOfTables(
  woff: ArrayBuffer,
  tables: readonly { readonly tag: number; readonly checksum: number; readonly plain: Uint8Array }[],
): ArrayBuffer {
  const from = new DataView(woff)
  const font = new Uint8Array(from.getUint32(16))
  const to = new DataView(font.buffer)
  to.setUint32(0, from.getUint32(4))
  to.setUint16(4, tables.length)
  let end = FONT_HEADER + tables.length * FONT_ENTRY
  for (const [table, { tag, checksum, plain }] of tables.entries()) {
    font.set(plain, end)
    for (const [index, value] of [tag, checksum, end, plain.length].entries())
      to.setUint32(FONT_HEADER + table * FONT_ENTRY + 4 * index, value)
    end += Math.ceil(plain.length / 4) * 4
  }
  return font.buffer
}

async function inflated(bytes: ArrayBuffer): Promise<ArrayBuffer> {
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')),
  ).arrayBuffer()
}

/** The plain font inside one of the bundled WOFF files. fontkit would inflate its outlines again for every letter. */
export async function unpackWoff(woff: ArrayBuffer): Promise<ArrayBuffer> {
  const tables = tablesOfWoff(woff).map(async ({ bytes, isDeflated, ...table }) => ({
    ...table,
    plain: new Uint8Array(isDeflated ? await inflated(bytes) : bytes),
  }))
  return fontOfTables(woff, await Promise.all(tables))
}
