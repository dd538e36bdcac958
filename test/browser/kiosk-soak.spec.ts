import type { Page } from '@playwright/test'
import { expectPeers, expectSaved, linksOf, openBoard, shapeCountOf } from './support/board'
import { expect, test } from './support/fixtures'

/** The full soak is `VISITS=100`: 20,000 edits, 200 reconnects and 100 resets. */
const VISITS = Number(process.env.VISITS ?? 3)
const STROKES = process.env.VISITS ? 200 : 20

/** Keeps count of open peer connections, and can cut the socket. */
function instrument() {
  const [Socket, Connection] = [WebSocket, RTCPeerConnection]
  const connections = []
  window.WebSocket = class extends Socket {
    constructor(...settings) {
      super(...settings)
      window.cut = () => new Promise((resolve) => [this.addEventListener('close', resolve), this.close()])
    }
  }
  window.RTCPeerConnection = class extends Connection {
    constructor(...settings) {
      super(...settings)
      connections.push(new WeakRef(this))
    }
  }
  window.openConnections = () =>
    connections.filter((one) => (one.deref()?.signalingState ?? 'closed') !== 'closed').length
}

async function scribble(count) {
  const canvas = document.getElementById('canvas')
  for (let stroke = 0; stroke < count; stroke++) {
    ;['down', 'move', 'move', 'up'].forEach((type, step) => {
      const [clientX, clientY] = [
        450 + (stroke % 20) * 35 + step * 8,
        100 + Math.floor(stroke / 20) * 45 + step ** 2 * 3,
      ]
      const settings = {
        clientX,
        clientY,
        pointerId: 1,
        pointerType: 'mouse',
        buttons: +(type !== 'up'),
        bubbles: true,
      }
      canvas.dispatchEvent(new PointerEvent(`pointer${type}`, settings))
    })
    if (stroke % 5 === 0) await new Promise(requestAnimationFrame)
  }
}

/** The bytes of every value in every database, which unlike the files' size does not wait for a compaction. */
async function storedBytes() {
  const sizeOf = (value) =>
    value?.byteLength ??
    (value instanceof Blob ? value.size : null) ??
    (value && typeof value === 'object'
      ? Object.values(value).reduce((sum, part) => sum + sizeOf(part), 0)
      : String(value).length)
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)))
  let bytes = JSON.stringify(localStorage).length
  for (const { name } of await indexedDB.databases()) {
    const database = await result(indexedDB.open(name))
    for (const store of database.objectStoreNames)
      bytes += sizeOf(await result(database.transaction(store).objectStore(store).getAll()))
    database.close()
  }
  return bytes
}

async function footprintOf(kiosk: Page) {
  const devtools = await kiosk.context().newCDPSession(kiosk)
  await devtools.send('Performance.enable')
  await devtools.send('HeapProfiler.collectGarbage')
  const { metrics } = await devtools.send('Performance.getMetrics')
  await devtools.detach()
  const metric = (wanted: string) => metrics.find(({ name }) => name === wanted)!.value
  return {
    heapKilobytes: Math.round(metric('JSHeapUsedSize') / 1000),
    listeners: metric('JSEventListeners'),
    connections: await kiosk.evaluate('openConnections()'),
    storedKilobytes: Math.round((await kiosk.evaluate(storedBytes)) / 1000),
  }
}

for (const board of ['its own board', 'a team’s board']) {
  test(`a walk-up kiosk on ${board} keeps no listener or connection from one visit to the next`, async ({
    page: kiosk,
    newPerson,
  }) => {
    test.setTimeout(VISITS * 40_000)
    const isOwn = board === 'its own board'
    const peer = await newPerson()
    await kiosk.addInitScript(instrument)
    await kiosk.clock.install()
    await openBoard(kiosk, `./?kiosk&reset=1${isOwn ? '' : new URL((await linksOf(peer)).edit!).hash}`)

    const footprints = []
    for (let visit = 1; visit <= VISITS; visit++) {
      await peer.goto('about:blank')
      // Moving the clock on has made the socket look dead.
      await kiosk.evaluate(() => dispatchEvent(new Event('online')))
      await openBoard(peer, (await linksOf(kiosk)).edit)
      for (const half of [0.5, 1]) {
        await expectPeers(kiosk, 'direct')
        await kiosk.evaluate(scribble, STROKES / 2)
        await kiosk.evaluate(`cut().then(() => dispatchEvent(new Event('online')))`)
        await expectPeers(kiosk, 'direct')
        await expect.poll(() => shapeCountOf(peer)).toBe(STROKES * half)
      }
      await expectSaved(kiosk)
      // Some listeners belong to a request that is under way, and go when it ends.
      if (visit === VISITS)
        await expect
          .poll(async () => (await footprintOf(kiosk)).listeners)
          .toBeLessThanOrEqual(footprints[0].listeners + 10)
      if ([2, Math.ceil(VISITS / 2), VISITS].includes(visit))
        footprints.push({ visit, ...(await footprintOf(kiosk)) })

      await Promise.all([kiosk.waitForEvent('load'), kiosk.clock.fastForward(60_000)])
      await kiosk.waitForFunction(() => 'meshboard' in window)
      await kiosk.evaluate(() => window.meshboard.ready)
      await expect.poll(() => shapeCountOf(kiosk)).toBe(0)
    }

    if (process.env.VISITS) console.table(footprints)
    const [first, last] = [footprints[0], footprints.at(-1)]
    expect(last.connections).toBe(1)
    expect(last.heapKilobytes).toBeLessThan(first.heapKilobytes * 1.25)
    expect(last.storedKilobytes).toBeLessThan(first.storedKilobytes * 1.25 + 5)
  })
}
