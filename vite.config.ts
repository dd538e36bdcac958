import { svelte } from '@sveltejs/vite-plugin-svelte'
import { defineConfig } from 'vite'

export default defineConfig({
  root: 'app',
  // Relative addresses let the app be served under any sub-path.
  base: './',
  plugins: [svelte({ configFile: false })],
  build: { outDir: '../dist/app', emptyOutDir: true },
})
