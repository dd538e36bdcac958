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

/** The server installs these too. The commands use a small part of each, which is quicker to load than the whole. */
const LITTLE_USED = ['valibot', '@scure/base']

/** What every command with a file needs. As 80 small files it takes a tenth of a conversion to find and open. */
const FILE_WORK =
  /app[\\/]core[\\/](board[\\/](board|arrows[\\/]tidier)|files[\\/](import[\\/](importing|read-drawing|new-ids)|export[\\/](write-file|excerpt|svg|woff)))\.ts$/

/** The commands and the package's interface. The app's libraries are bundled, so that installing fetches few. */
export default defineConfig({
  publicDir: false,
  plugins: [publishedTypes],
  resolve: { alias: { '#default-font': '@mathjax/mathjax-tex-font/mjs' } },
  ssr: {
    noExternal: true,
    external: Object.keys(manifest.dependencies).filter((name) => !LITTLE_USED.includes(name)),
  },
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
      output: {
        chunkFileNames: '[name]-[hash].js',
        codeSplitting: { groups: [{ name: 'file-work', test: FILE_WORK }] },
      },
      checks: { bundlerTimings: false },
    },
  },
})
