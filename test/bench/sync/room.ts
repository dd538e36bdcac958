import { fork } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { expect, type Browser, type Page } from '@playwright/test'
import { digestOf, linksOf, openBoard, shapeCountOf } from '../../browser/support/board'
import type { TestServer } from '../../support/server'
import { percentile } from '../tally'
import { EDIT_MILLISECONDS, handAt, POINTER_MILLISECONDS } from './pupil'

export interface RoomSize {
  readonly members: number
  readonly browsers: number
  readonly joinSeconds: number
  readonly workSeconds: number
}

async function importScene(page: Page, scene: object): Promise<void> {
  await page.evaluate(
    (text) => window.meshboard.importFile(new File([text], 'scene.excalidraw')),
    JSON.stringify(scene),
  )
  await page.waitForFunction(() => window.meshboard.status().saved)
  await page.keyboard.press('Escape')
}

/** Moves the real pointer until a time, with a stroke every two seconds. */
async function work(page: Page, seat: number, until: number): Promise<void> {
  let isDown = false
  for (let now = Date.now(); now < until; now = Date.now()) {
    const { x, y } = handAt(seat, now)
    await Promise.all([page.mouse.move(x * 0.6 + 380, y * 0.7 + 50), sleep(POINTER_MILLISECONDS)])
    const shouldBeDown = (now + seat * 700) % EDIT_MILLISECONDS < 600
    if (shouldBeDown !== isDown) await page.mouse[shouldBeDown ? 'down' : 'up']()
    isDown = shouldBeDown
  }
  if (isDown) await page.mouse.up()
}

async function watch(page: Page) {
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  const busySeconds = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')!.value
  const [handle, before] = [await page.evaluateHandle('window.watch = watchScreen()'), await busySeconds()]
  return async () => {
    const seen = await handle.jsonValue()
    return {
      ...seen,
      busy: (await busySeconds()) - before,
      seconds: (seen.frames.at(-1) - seen.frames[0]) / 1000,
    }
  }
}

/** A class joins a teacher's board, and then everyone works. Throws unless all end with one whole board. */
export async function runRoom(browser: Browser, server: TestServer, size: RoomSize, scene: object) {
  const pages: Page[] = []
  for (let count = 0; count < size.browsers; count++) {
    pages.push(await browser.newPage())
    await pages[count].addInitScript({ path: fileURLToPath(new URL('screen-watch.js', import.meta.url)) })
  }
  const [teacher, ...guests] = pages
  await importScene(await openBoard(teacher, `${server.url}new`), scene)
  const [link, prepared] = [(await linksOf(teacher)).edit!, await shapeCountOf(teacher)]
  const crowd = fork(new URL('crowd.ts', import.meta.url), { execArgv: ['--import', 'tsx'] })
  const reply = async () => (await once(crowd, 'message', { signal: AbortSignal.timeout(60_000) }))[0][0]
  const order = (name: string, argument?: unknown) => (crowd.send([name, argument]), reply())
  try {
    const count = size.members - size.browsers
    await reply()
    await order('gather', { port: server.port, link, count })
    const joinMilliseconds = size.joinSeconds * 1000
    const doorsClose = Date.now() + joinMilliseconds
    await Promise.all([
      order('join', joinMilliseconds),
      ...guests.map(async (page, seat) => {
        await sleep(((seat + 1) / size.browsers) * joinMilliseconds)
        await openBoard(page, link)
        await page.waitForFunction(() => window.meshboard.status().state === 'SYNCED')
      }),
    ])
    const lastSynced = Date.now() - doorsClose

    for (const page of pages) await page.keyboard.press('Shift+0').then(() => page.keyboard.press('p'))
    const readers = await Promise.all(pages.map(watch))
    const [busyBefore, start] = [await order('busyMilliseconds'), Date.now()]
    await Promise.all(pages.map((page, seat) => work(page, seat, start + size.workSeconds * 1000)))
    const during = await Promise.all(readers.map((read) => read()))
    const crowdLoad = ((await order('busyMilliseconds')) - busyBefore) / (Date.now() - start)
    const made: [id: string, at: number][] = await order('rest')

    const shapes = during.reduce((sum, { releases }) => sum + releases.length, prepared + made.length)
    const digests = async () =>
      new Set([...(await order('digests')), ...(await Promise.all(pages.map(digestOf)))]).size
    await expect
      .poll(async () => [await digests(), await shapeCountOf(teacher)], { timeout: 60_000 })
      .toEqual([1, shapes])

    const timed = made.filter(([, at]) => at >= start)
    const ids = timed.map(([id]) => id)
    for (const page of pages)
      await page.waitForFunction((all) => all.every((id) => window.watch.shown[id]), ids)
    const [screens, arrivals] = [
      await Promise.all(readers.map((read) => read())),
      await order('lastArrivals', ids),
    ]
    const shownAt = ids.map((id) => Math.max(...screens.map(({ shown }) => shown[id])))
    return {
      lastSynced,
      digests: await digests(),
      toEveryScreen: percentile(
        timed.map(([, at], edit) => shownAt[edit] - at),
        0.95,
      ),
      toEveryMember: percentile(
        timed.map(([, at], edit) => Math.max(shownAt[edit], arrivals[edit]) - at),
        0.95,
      ),
      frameRate: Math.min(...during.map(({ frames, seconds }) => (frames.length - 1) / seconds)),
      browserLoad: Math.max(...during.map(({ busy, seconds }) => (100 * busy) / seconds)),
      memberLoad: (100 * crowdLoad) / count,
    }
  } finally {
    crowd.kill()
    await Promise.all(pages.map((page) => page.close()))
  }
}
