import { once } from 'node:events'
import { createServer } from 'node:http'
import { gzipSync } from 'node:zlib'
import type { Profile } from '../browser/profile'
import { serve } from '../canvas/subjects/peers'
import type { Thing } from '../everyday'
import { startTldrawSync } from '../tldraw-sync'
import { whenShown, type Phone } from './phone'

/** A peer with a shared board. `show` gives the milliseconds until a phone has painted it. */
export interface SharedBoard {
  readonly name: string
  show(phone: Phone): Promise<number>
}

type Stops = (() => unknown)[]

/** Serves a peer's page with gzip, as Meshboard's is. Each file is compressed once, on the author's visit. */
async function serveCompressed(name: string, stops: Stops) {
  const plain = await serve(name)
  const files = new Map<string, { type: string; body: Buffer }>()
  const server = createServer(async ({ url: path }, response) => {
    if (!files.has(path)) {
      const file = await fetch(new URL(path, plain.url))
      const type = file.headers.get('content-type') ?? 'text/plain'
      files.set(path, { type, body: gzipSync(await file.arrayBuffer(), { level: 9 }) })
    }
    const { type, body } = files.get(path)
    response.writeHead(200, {
      'Content-Type': type,
      'Content-Encoding': 'gzip',
      'Cache-Control': 'max-age=3600',
      ...(path.endsWith('?shared') && { Link: '</scene.json>; rel=preload; as=fetch; crossorigin' }),
    })
    response.end(body)
  }).listen(0, '127.0.0.1')
  stops.push(plain.stop, () => server.close())
  await once(server, 'listening')
  return { url: `http://127.0.0.1:${server.address().port}/${name}.html`, files }
}

/** The component has no server, so it gets the best case: the scene is one file, fetched beside the code. */
export async function inExcalidraw(author: Profile, things: Thing[], stops: Stops): Promise<SharedBoard> {
  const { url, files } = await serveCompressed('excalidraw', stops)
  const { page } = await author.open(url)
  await page.evaluate((all) => window.subject.addThings(all), things)
  const elements = await page.evaluate(() => window.subject.elements())
  await page.close()
  const scene = JSON.stringify({ elements, scrollToContent: true })
  files.set('/scene.json', { type: 'application/json', body: gzipSync(scene, { level: 9 }) })
  return {
    name: 'Excalidraw',
    async show(phone) {
      await phone.page.goto(await phone.link.to(`${url}?shared`), { waitUntil: 'commit' })
      await whenShown(phone, 'probe.paintedAt')
      return phone.page.evaluate(() => window.probe.paintedAt)
    },
  }
}

/** On its own sync server. */
export async function inTldraw(author: Profile, things: Thing[], stops: Stops): Promise<SharedBoard> {
  const { url } = await serveCompressed('tldraw-synced', stops)
  const sync = await startTldrawSync()
  stops.push(sync.stop)
  const room = sync.addressOf('retrospective')
  const page = await author.context.newPage()
  await page.goto(`${url}#${room}`)
  await page.waitForFunction(() => window.subject)
  // A newcomer's view starts at the origin.
  const [left, top] = ['x', 'y'].map((axis) => Math.min(...things.map((thing) => thing[axis])))
  const moved = things.map((thing) => ({ ...thing, x: thing.x - left, y: thing.y - top }))
  await page.evaluate((all) => window.subject.addThings(all), moved)
  await sync.add('retrospective', await page.evaluate(() => window.subject.editor.getCurrentPageShapes()))
  await page.close()
  return {
    name: 'tldraw',
    async show(phone) {
      await phone.page.goto(`${await phone.link.to(url)}#${await phone.link.to(room)}`, {
        waitUntil: 'commit',
      })
      return whenShown(phone, `document.querySelector('.tl-shape')`)
    },
  }
}
