/** The data that pdf.js asks for by name, as files of this app. */
const ADDRESSES = new Map(
  Object.entries(
    import.meta.glob<string>(
      '../../../node_modules/pdfjs-dist/{cmaps/*.bcmap,standard_fonts/*.{pfb,ttf},wasm/{jbig2,openjpeg}.wasm}',
      { query: '?url', import: 'default', eager: true, exhaustive: true },
    ),
  ).map(([path, address]) => [path.slice(path.lastIndexOf('/') + 1), address]),
)

class BinaryDataFactory {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const address = ADDRESSES.get(filename)
    const response = address ? await fetch(address) : undefined
    if (!response?.ok) throw new Error(`pdf.js asset unavailable: ${filename}`)
    return new Uint8Array(await response.arrayBuffer())
  }
}

export const PDF_ASSETS = { useWorkerFetch: false, BinaryDataFactory }
