import { relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import { svelte } from '@sveltejs/vite-plugin-svelte'
import { defineConfig, type Plugin } from 'vite'
import { bundles } from './scripts/bundles.ts'
import { codeCache } from './scripts/code-cache.ts'
import { compileMessages } from './scripts/compile-messages.ts'
import { extraLicenses } from './scripts/extra-licenses.ts'
import { iconSets } from './scripts/icon-sets.ts'
import { plainIcons } from './scripts/plain-icons.ts'
import { precompress } from './scripts/precompress.ts'
import { serviceWorker } from './scripts/service-worker.ts'

/**
 * Each worker would get a copy of these large parts. Exports are given laid-out text and drawn PDF pages, and a
 * thumbnail can do without.
 */
const withoutTypesetters: Plugin = {
  name: 'without-typesetters',
  load: (id) =>
    /(text\/(formulas|syntax-colors)|files\/pdf-page)\.ts$/.test(id)
      ? 'throw new Error("Not in a worker")'
      : null,
}

export default defineConfig({
  root: 'app',
  // Relative addresses let the app be served under any sub-path.
  base: './',
  plugins: [
    plainIcons(),
    svelte({
      configFile: false,
      compilerOptions: {
        discloseVersion: false,
        cssHash: ({ hash, filename }) => `s${hash(relative('.', filename))}`,
      },
    }),
    compileMessages(),
    bundles(),
    codeCache(),
    extraLicenses(),
    iconSets(),
    serviceWorker(),
    precompress(),
  ],
  // Yjs only ever prints a warning, and the browser build of its logger brings a DOM and a schema library.
  resolve: {
    alias: {
      'lib0/logging': fileURLToPath(import.meta.resolve('lib0/logging')),
      // MathJax would bundle its default font beside the one that is used.
      '#default-font': '@mathjax/mathjax-tex-font/mjs',
    },
  },
  worker: {
    format: 'es',
    plugins: () => [withoutTypesetters],
    rolldownOptions: {
      output: {
        // In a folder of its own, Mermaid is not among what the service worker fetches ahead.
        chunkFileNames: ({ moduleIds }) =>
          `assets/${moduleIds.some((id) => /node_modules\/@?mermaid/.test(id)) ? 'mermaid/' : ''}[name]-[hash].js`,
      },
    },
  },
  build: {
    // As app/index.html says. Safari 16.4 brought OffscreenCanvas, CompressionStream and lookbehind, Chrome 111
    // color-mix(), and Firefox 125 Intl.Segmenter.
    target: ['safari16.4', 'ios16.4', 'chrome111', 'edge111', 'firefox125'],
    outDir: '../dist/app',
    emptyOutDir: true,
    reportCompressedSize: false,
    // The list of what to preload would be part of the first load, and what comes later is fetched ahead anyway.
    modulePreload: { polyfill: false, resolveDependencies: () => [] },
    license: { fileName: 'licenses.txt' },
    rolldownOptions: { checks: { bundlerTimings: false } },
    // An inlined font or icon would be fetched before the first stroke, needed or not.
    assetsInlineLimit: 0,
    // Only the PDF and maths libraries are this large, and they load on demand.
    chunkSizeWarningLimit: 2000,
  },
})
