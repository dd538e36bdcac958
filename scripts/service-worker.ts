import { createHash } from 'node:crypto'
import { readdir, readFile } from 'node:fs/promises'
import { transformWithOxc, type Plugin } from 'vite'

const SOURCE = 'app/browser/offline/service-worker.ts'
/** Left out are Mermaid, and the fonts and character maps that only some PDFs need. They are kept when first used. */
const KEPT_AHEAD = /^assets\/(?!mermaid\/).+\.(m?js|wasm|css|woff2?)$/

/** Writes `sw.js`, which knows the files of this build. */
export function serviceWorker(): Plugin {
  return {
    name: 'service-worker',
    apply: 'build',
    generateBundle: {
      order: 'post',
      async handler(_, bundle) {
        const entry = Object.values(bundle).find((file) => file.type === 'chunk' && file.isEntry)?.fileName
        const assets = Object.keys(bundle).filter((name) => KEPT_AHEAD.test(name))
        const files = [...assets, ...(await readdir('app/public'))].sort()
        const version = createHash('sha256').update(files.join()).digest('hex').slice(0, 12)
        const { code } = await transformWithOxc(await readFile(SOURCE, 'utf8'), SOURCE)
        // Not every browser runs a service worker as a module.
        const script = code.replace(/^export \{\};?$/m, '')
        const source = `const APP = ${JSON.stringify({ version, entry, files })}\n${script}`
        this.emitFile({ type: 'asset', fileName: 'sw.js', source })
      },
    },
  }
}
