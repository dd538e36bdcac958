import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Plugin } from 'vite'

/** Mermaid runs in a worker, whose libraries Vite does not list. Its packages share one licence. */
function mermaidLicenses(): string {
  return ['mermaid/LICENSE', 'mermaid/THIRD_PARTY_NOTICES', '@mermaid-js/core/THIRD_PARTY_NOTICES']
    .map((file) => `## ${file}\n\n${readFileSync(join('node_modules', file), 'utf8')}`)
    .join('\n')
}

/** Writes the licences that `licenses.txt` lacks: Mermaid's, and those of the fonts and decoders that come with pdf.js. */
export function extraLicenses(): Plugin {
  return {
    name: 'extra-licenses',
    generateBundle() {
      const texts = ['standard_fonts', 'cmaps', 'wasm'].flatMap((name) => {
        const folder = join('node_modules/pdfjs-dist', name)
        // Its colour management and its script engine are not bundled.
        const files = readdirSync(folder).filter((file) => /^LICENSE(?!.*(QCMS|QUICKJS))/.test(file))
        return files.map((file) => `## ${name}/${file}\n\n${readFileSync(join(folder, file), 'utf8')}`)
      })
      this.emitFile({ type: 'asset', fileName: 'licenses-pdf.txt', source: texts.join('\n') })
      this.emitFile({ type: 'asset', fileName: 'licenses-mermaid.txt', source: mermaidLicenses() })
    },
  }
}
