import { extname } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Page } from '@playwright/test'
import { build } from 'vite'

const TYPES = { '.js': 'text/javascript', '.css': 'text/css', '.woff2': 'font/woff2' }
const PAGE =
  '<!doctype html><link rel="stylesheet" href="style.css"><body><script type="module" src="rig.js"></script>'

async function bundle() {
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    base: './',
    build: {
      write: false,
      minify: false,
      cssCodeSplit: false,
      rolldownOptions: {
        input: fileURLToPath(new URL('rig.ts', import.meta.url)),
        output: { entryFileNames: '[name].js', assetFileNames: '[name][extname]' },
      },
    },
  })
  return new Map(output.map((file) => [`/${file.fileName}`, Buffer.from(file.code ?? file.source)]))
}

let bundled

/** Opens `rig.ts`, which is bundled in memory and needs no server. */
export async function openRig(page: Page): Promise<Page> {
  const files = await (bundled ??= bundle())
  await page.route('http://127.0.0.1/**', (route) => {
    const { pathname } = new URL(route.request().url())
    if (pathname === '/') return route.fulfill({ body: PAGE, contentType: 'text/html' })
    const body = files.get(pathname)
    return route.fulfill(body ? { body, contentType: TYPES[extname(pathname)] } : { status: 404 })
  })
  await page.goto('http://127.0.0.1/')
  await page.waitForFunction(() => 'rig' in window)
  return page
}
