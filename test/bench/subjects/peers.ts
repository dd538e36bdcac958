import { execSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createServer } from 'node:http'
import { fileURLToPath } from 'node:url'
import sirv from 'sirv'
import type { Subject } from './subject'

const PACKAGE = fileURLToPath(new URL('../peers/', import.meta.url))

async function serve(name: string) {
  if (!existsSync(`${PACKAGE}dist`))
    execSync('npm install --legacy-peer-deps && npm run build', { cwd: PACKAGE, stdio: 'inherit' })
  const server = createServer(sirv(`${PACKAGE}dist`)).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return {
    url: `http://127.0.0.1:${server.address().port}/${name}.html`,
    stop: () => new Promise((resolve) => server.close(resolve)),
  }
}

/** Each peer's page has a `window.subject` with the parts that use its API. */
const peer = (name: string, penKey: string): Subject => ({
  penKey,
  start: () => serve(name),
  whenReady: (page) => page.waitForFunction(() => 'subject' in window),
  load: (page) =>
    page.evaluate(async () => window.subject.load(JSON.parse(await window.probe.takeFile().text()))),
  look: (page, view) => page.evaluate((isFitted) => window.subject.look(isFitted), view === 'fitted'),
  positions: (page) => page.evaluate(() => window.subject.positions()),
})

export const excalidraw = peer('excalidraw', 'p')
export const tldraw = peer('tldraw', 'd')
