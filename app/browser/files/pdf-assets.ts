/** The data that pdf.js asks for by name, as files of this app. */
const ADDRESSES = new Map(
  Object.entries(
    import.meta.glob<string>(
      '../../../node_modules/pdfjs-dist/{cmaps/*.bcmap,standard_fonts/*.{pfb,ttf},wasm/{jbig2,openjpeg}.wasm}',
      { query: '?url', import: 'default', eager: true, exhaustive: true },
    ),
  ).map(([path, address]) => [path.slice(path.lastIndexOf('/') + 1), address]),
)

async function fetchAsset(name: string): Promise<Uint8Array> {
  const address = ADDRESSES.get(name)
  const response = address ? await fetch(address) : undefined
  if (!response?.ok) throw new Error(`pdf.js asset unavailable: ${name}`)
  return new Uint8Array(await response.arrayBuffer())
}

class FileFactory {
  fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    return fetchAsset(filename)
  }
}

class CMapReaderFactory {
  async fetch({ name }: { name: string }): Promise<{ cMapData: Uint8Array; isCompressed: true }> {
    return { cMapData: await fetchAsset(`${name}.bcmap`), isCompressed: true }
  }
}

export const PDF_ASSETS = {
  useWorkerFetch: false,
  CMapReaderFactory,
  StandardFontDataFactory: FileFactory,
  WasmFactory: FileFactory,
}
