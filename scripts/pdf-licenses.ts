import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Plugin } from 'vite'

/** The fonts, character maps and decoders that come with pdf.js have licences of their own. */
export function pdfLicenses(): Plugin {
  return {
    name: 'pdf-licenses',
    generateBundle() {
      const texts = ['standard_fonts', 'cmaps', 'wasm'].flatMap((name) => {
        const folder = join('node_modules/pdfjs-dist', name)
        // Its colour management and its script engine are not bundled.
        const files = readdirSync(folder).filter((file) => /^LICENSE(?!.*(QCMS|QUICKJS))/.test(file))
        return files.map((file) => `## ${name}/${file}\n\n${readFileSync(join(folder, file), 'utf8')}`)
      })
      this.emitFile({ type: 'asset', fileName: 'licenses-pdf.txt', source: texts.join('\n') })
    },
  }
}
