import { cpSync } from 'node:fs'

/** Both peers would otherwise fetch their fonts and icons from other hosts. */
function copyAssets() {
  cpSync('node_modules/@excalidraw/excalidraw/dist/prod/fonts', 'dist/fonts', { recursive: true })
  for (const folder of ['fonts', 'icons', 'translations', 'embed-icons'])
    cpSync(`node_modules/@tldraw/assets/${folder}`, `dist/tldraw-assets/${folder}`, { recursive: true })
}

export default {
  logLevel: 'error',
  plugins: [{ name: 'copy-assets', closeBundle: copyAssets }],
  build: {
    reportCompressedSize: false,
    rolldownOptions: { input: ['excalidraw.html', 'tldraw.html', 'tldraw-synced.html'] },
  },
}
