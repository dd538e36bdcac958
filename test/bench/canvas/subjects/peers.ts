import { execSync } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, statSync } from 'node:fs'
import { createServer } from 'node:http'
import { fileURLToPath } from 'node:url'
import sirv from 'sirv'
import { installPeers } from '../../install-peers'
import type { Subject } from './subject'

const PACKAGE = fileURLToPath(new URL('../../peers/', import.meta.url))

const changedAt = (name: string) => statSync(PACKAGE + name, { throwIfNoEntry: false })?.mtimeMs ?? 0
const run = (command: string) => execSync(command, { cwd: PACKAGE, stdio: ['ignore', 2, 2] })

function build(name: string): void {
  installPeers(PACKAGE)
  const sources = [
    ...readdirSync(PACKAGE).filter((it) => it.endsWith('.js')),
    'node_modules/.package-lock.json',
  ]
  if (changedAt(`dist/${name}.html`) < Math.max(...sources.map(changedAt))) run('npm run -s build')
}

export async function serve(name: string) {
  build(name)
  // Cached as Meshboard's own files are.
  const files = sirv(`${PACKAGE}dist`, { maxAge: 31_536_000, immutable: true })
  const server = createServer(files).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return {
    url: `http://127.0.0.1:${server.address().port}/${name}.html`,
    stop: () => new Promise((resolve) => server.close(resolve)),
  }
}

/** Each peer's page has a `window.subject` with the parts that use its API. */
const peer = (own: Pick<Subject, 'name' | 'penKey' | 'leastZoom' | 'wheelToZoom'>): Subject => ({
  ...own,
  start: () => serve(own.name.toLowerCase()),
  openFile: (page) => page.evaluate(() => window.subject.openFile(window.probe.file)),
  addThings: (page, { elements }) =>
    page.evaluate((things) => window.subject.addThings(JSON.parse(things)), JSON.stringify(elements)),
  store: (page, middle, zoom) =>
    page.evaluate((view) => window.subject.store(view), {
      ...middle,
      zoom: Math.max(zoom, own.leastZoom),
    }),
  showActualSize: (page, middle) =>
    page.evaluate((view) => window.subject.look(view), { ...middle, zoom: 1 }),
  positions: (page) => page.evaluateHandle(() => window.subject.positions()),
})

export const excalidraw = peer({
  name: 'Excalidraw',
  penKey: 'p',
  leastZoom: 0.1,
  wheelToZoom: (zoom, growth) => -100 * zoom * growth,
})
export const tldraw = peer({
  name: 'tldraw',
  penKey: 'd',
  leastZoom: 0.05,
  wheelToZoom: (_, growth) => -100 * growth,
})
