import { readFileSync } from 'node:fs'
import { defineConfig, type Plugin } from 'vite'
import manifest from './package.json' with { type: 'json' }

const publishedTypes: Plugin = {
  name: 'published-types',
  generateBundle() {
    const source = readFileSync('app/node/published.d.ts', 'utf8')
    this.emitFile({ type: 'asset', fileName: 'index.d.ts', source })
  },
}

/** The commands and the package's interface. The app's libraries are bundled, so that installing fetches few. */
export default defineConfig({
  publicDir: false,
  plugins: [publishedTypes],
  resolve: { alias: { '#default-font': '@mathjax/mathjax-tex-font/mjs' } },
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: true,
    outDir: 'dist/node',
    emptyOutDir: true,
    target: 'node20',
    reportCompressedSize: false,
    license: { fileName: 'licenses.txt' },
    rolldownOptions: {
      input: {
        cli: 'app/node/cli.ts',
        index: 'app/node/index.ts',
        'drawing-thread': 'app/node/commands/drawing-thread.ts',
      },
      // Every file is as far from dist/app, where the fonts are.
      output: { chunkFileNames: '[name]-[hash].js' },
      checks: { bundlerTimings: false },
    },
  },
})
