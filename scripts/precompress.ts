import { readdir, readFile, writeFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { promisify } from 'node:util'
import { brotliCompress, constants, gzip } from 'node:zlib'
import zopfli from '@gfx/zopfli'
import type { Plugin } from 'vite'

const COMPRESSIBLE = /\.(html|m?js|css|svg|json|webmanifest|wasm|ttf)$/
const ALSO_FOR_GUESTS = /^controls-/

/** The best settings save a few per cent and take far longer, so only what every guest fetches gets them. */
async function compress(path: string, isForEveryone: boolean): Promise<void> {
  const bytes = await readFile(path)
  const params = { [constants.BROTLI_PARAM_QUALITY]: isForEveryone ? 11 : 6 }
  const [brotli, gzipped] = await Promise.all([
    promisify(brotliCompress)(bytes, { params }),
    // Browsers ask for Brotli only in a secure context, so a LAN gets these.
    isForEveryone ? zopfli.gzipAsync(bytes, { numiterations: 5 }) : promisify(gzip)(bytes, { level: 9 }),
  ])
  await Promise.all([writeFile(`${path}.br`, brotli), writeFile(`${path}.gz`, gzipped)])
}

/** Writes compressed twins of the built files, so that the server never compresses anything. */
export function precompress(): Plugin {
  return {
    name: 'precompress',
    enforce: 'post',
    writeBundle: {
      sequential: true,
      async handler({ dir = '' }) {
        const page = await readFile(join(dir, 'index.html'), 'utf8')
        const paths = (await readdir(dir, { recursive: true })).filter((path) => COMPRESSIBLE.test(path))
        await Promise.all(
          paths.map((path) =>
            compress(join(dir, path), page.includes(basename(path)) || ALSO_FOR_GUESTS.test(basename(path))),
          ),
        )
      },
    },
  }
}
