import { defineConfig } from 'vite'

export default defineConfig({
  publicDir: false,
  build: { ssr: 'signaling/cli.ts', outDir: 'dist/server', emptyOutDir: true, target: 'node20' },
})
