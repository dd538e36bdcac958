import { readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { brotliCompress, constants, gzip } from 'node:zlib'
import type { Plugin } from 'vite'

const COMPRESSIBLE = /\.(html|m?js|css|svg|json|webmanifest|wasm|ttf)$/
/** Brotli's best setting is slow, and the files above this size are all loaded on demand. */
const MAX_BYTES_FOR_BEST = 400_000

async function compress(path: string): Promise<void> {
  const bytes = await readFile(path)
  const params = { [constants.BROTLI_PARAM_QUALITY]: bytes.length > MAX_BYTES_FOR_BEST ? 6 : 10 }
  await writeFile(`${path}.br`, await promisify(brotliCompress)(bytes, { params }))
  // Browsers ask for Brotli only in a secure context, so a LAN gets these.
  await writeFile(`${path}.gz`, await promisify(gzip)(bytes, { level: 9 }))
}

/** Writes compressed twins of the built files, so that the server never compresses anything. */
export function precompress(): Plugin {
  return {
    name: 'precompress',
    enforce: 'post',
    writeBundle: {
      sequential: true,
      async handler({ dir = '' }) {
        const paths = await readdir(dir, { recursive: true })
        await Promise.all(
          paths.filter((path) => COMPRESSIBLE.test(path)).map((path) => compress(join(dir, path))),
        )
      },
    },
  }
}
