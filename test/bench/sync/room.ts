import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { expect, type Browser, type Page } from '@playwright/test'
import { digestOf, linksOf, openBoard, shapeCountOf } from '../../browser/support/board'
import { HeadlessMember } from '../../support/headless-member'
import type { TestServer } from '../../support/server'
import { percentile } from '../meter'
import { EDIT_MILLISECONDS, handAt, Pupil } from './pupil'

const POINTER_MILLISECONDS = 33

export interface RoomSize {
  readonly members: number
  readonly browsers: number
  readonly joinSeconds: number
  readonly workSeconds: number
}

export async function importScene(page: Page, scene: object): Promise<void> {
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
    await Promise.all([page.mouse.move(x * 0.6 + 380, y), sleep(POINTER_MILLISECONDS)])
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
  const [handle, before] = [await page.evaluateHandle('watchScreen()'), await busySeconds()]
  return async () => {
    const seen = await handle.jsonValue()
    return { ...seen, busy: (await busySeconds()) - before, seconds: (seen.frames.at(-1) - seen.frames[0]) / 1000 }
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
  await importScene(await openBoard(teacher, server.url), scene)
  const [link, prepared] = [(await linksOf(teacher)).edit!, await shapeCountOf(teacher)]
  const members = Array.from(
    { length: size.members - size.browsers },
    (_, seat) => new HeadlessMember(server, link, `Pupil ${seat}`),
  )
  const pupils: Pupil[] = []
  const hands = setInterval(() => pupils.forEach((pupil) => pupil.move(Date.now())), POINTER_MILLISECONDS)
  try {
    const joinMilliseconds = size.joinSeconds * 1000
    const doorsClose = Date.now() + joinMilliseconds
    await Promise.all([
      ...members.map(async (member, seat) => {
        await sleep(((seat + 1) / members.length) * joinMilliseconds)
        pupils.push(new Pupil(await member.join(), seat))
      }),
      ...guests.map(async (page, seat) => {
        await sleep(((seat + 1) / size.browsers) * joinMilliseconds)
        await openBoard(page, link)
        await page.waitForFunction(() => window.meshboard.status().state === 'SYNCED')
      }),
    ])
    const lastSynced = Date.now() - doorsClose

    for (const page of pages) await page.keyboard.press('Shift+0').then(() => page.keyboard.press('p'))
    const readers = await Promise.all(pages.map(watch))
    const [start, cpu] = [Date.now(), process.cpuUsage()]
    await Promise.all(pages.map((page, seat) => work(page, seat, start + size.workSeconds * 1000)))
    const [during, { user, system }] = [await Promise.all(readers.map((read) => read())), process.cpuUsage(cpu)]
    const seconds = (Date.now() - start) / 1000
    clearInterval(hands)

    const made = pupils.flatMap((pupil) => [...pupil.made])
    const shapes = during.reduce((sum, { releases }) => sum + releases.length, prepared + made.length)
    const look = async () => ({
      digests: new Set([...members.map(({ session }) => session.digest()), ...(await Promise.all(pages.map(digestOf)))]).size,
      shapes: await shapeCountOf(teacher),
    })
    await expect.poll(look, { timeout: 60_000 }).toEqual({ digests: 1, shapes })

    await sleep(100)
    const screens = await Promise.all(readers.map((read) => read()))
    const timed = made.filter(([, at]) => at >= start)
    const onScreens = timed.map(([id, at]) => Math.max(...screens.map(({ shown }) => shown[id])) - at)
    const withPupils = timed.map(([id, at]) => Math.max(...pupils.map(({ arrived }) => arrived.get(id) ?? at)) - at)
    return {
      lastSynced,
      digests: (await look()).digests,
      toEveryScreen: percentile(onScreens, 0.95),
      toEveryMember: percentile(onScreens.map((time, edit) => Math.max(time, withPupils[edit])), 0.95),
      frameRate: Math.min(...during.map(({ frames, seconds }) => (frames.length - 1) / seconds)),
      browserLoad: Math.max(...during.map(({ busy, seconds }) => (100 * busy) / seconds)),
      memberLoad: (user + system) / 10_000 / seconds / members.length,
    }
  } finally {
    clearInterval(hands)
    for (const { session } of members) session.stop()
    await Promise.all(pages.map((page) => page.close()))
  }
}
