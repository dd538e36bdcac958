import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { chromium, expect } from '@playwright/test'
import { loadFastSignatures } from '../../../signaling/protocol/signature'
import { digestOf, shapeCountOf } from '../../browser/support/board'
import { launchOptions } from '../../browser/support/chromium'
import { startMeshboard, type Subject } from '../server/subjects'
import type { Plan, Suite, Target } from '../suite'
import { percentile, Tally } from '../tally'
import { Crowd } from './crowd'
import { Phone } from './phone'

const SIZES = {
  full: { members: 400, joinSeconds: 30, seconds: 6 },
  smoke: { members: 44, joinSeconds: 1, seconds: 2.5 },
}
const [BYTES, CORE, RATE] = [{ atMost: 30 }, { atMost: 100 }, { atLeast: 90 }]
const PATIENCE = { timeout: 60_000 }

type Note = (work: string, unit: string, value: number, target?: Target) => void

async function measureServer(server: Subject, crowd: Crowd, seconds: number, note: Note): Promise<void> {
  const [read, before] = [crowd.watch(), server.cpuSeconds()]
  await sleep(seconds * 1000)
  const seen = read()
  note('At work: the server', '% of a core', (100 * (server.cpuSeconds() - before)) / seen.seconds, CORE)
  note('At work: the member who gets most', 'kB/s', seen.kilobytesPerSecond, BYTES)
  note('At work: cursor packets that the generator sent', '% of its rate', seen.reached, RATE)
}

async function measurePhone(phone: Phone, crowd: Crowd, seconds: number, note: Note): Promise<void> {
  const made = () => new Map(crowd.guests.flatMap(({ notes }) => [...notes]))
  const plain = await phone.watch(seconds / 2)
  const delays = [...made()].flatMap(([id, at]) => (id in plain.shown ? plain.shown[id] - at : []))
  note('A browser at full speed: main thread', '% of a core', plain.load)
  if (delays.length > 0)
    note('A browser at full speed: a new note on screen, p95', 'ms', percentile(delays, 0.95), {
      atMost: 100,
    })

  await phone.slowDown(4)
  const read = crowd.watch()
  const slow = await phone.watch(seconds)
  note('A slow phone: cursor packets that the generator sent', '% of its rate', read().reached, RATE)
  await phone.slowDown(1)
  note('A slow phone: frame, p95', 'ms', Math.round(percentile(slow.intervals, 0.95)), { atMost: 33 })
  note('A slow phone: received', 'kB/s', slow.kilobytesPerSecond, BYTES)
}

async function visitByPhone(plan: Plan, crowd: Crowd, size: typeof SIZES.full, note: Note): Promise<void> {
  const browser = await chromium.launch(launchOptions())
  try {
    crowd.lookAway()
    const started = performance.now()
    const phone = await Phone.open(browser, crowd.link)
    const { page } = phone
    note('A browser at full speed: from the link to SYNCED', 'ms', performance.now() - started, {
      atMost: 5000,
    })
    await page.getByRole('button', { name: `People: ${size.members} here` }).waitFor(PATIENCE)
    await expect
      .poll(() => page.workers().some((worker) => worker.url().includes('signature')), PATIENCE)
      .toBe(true)
    // The rest of the app loads meanwhile.
    await sleep(size.seconds * 500)
    for (let run = 0; run < Math.min(plan.runs, 3); run++)
      await measurePhone(phone, crowd, size.seconds, note)
    if (!plan.isSmoke) expect(await page.evaluate('watch.cursors')).toBeGreaterThan(0)
    await page.screenshot({ path: join(plan.folder, 'hall-phone.png') })
    const shapes = crowd.rest()
    await expect.poll(() => shapeCountOf(page), PATIENCE).toBe(shapes)
    await expect.poll(async () => (await digestOf(page)) === crowd.host.session.digest(), PATIENCE).toBe(true)
  } finally {
    await browser.close()
  }
}

/** Two cores cannot run a hall. Light stand-ins load the server, and then one real browser sits among them. */
export const suite: Suite = {
  title: 'A hall of 400 editors, measured in parts',
  async measure(plan) {
    const tally = new Tally()
    const note: Note = (work, unit, value, target) =>
      tally.add({ work, unit, targets: target && [target] }, value)
    const size = plan.isSmoke ? SIZES.smoke : SIZES.full
    await loadFastSignatures()
    const server = await startMeshboard()
    const crowd = new Crowd(server.port)
    try {
      plan.progress('hall: joining')
      const [before, started] = [server.cpuSeconds(), performance.now()]
      // The host and the phone are the other two.
      const longest = await crowd.gather(size.members - 2, size.joinSeconds)
      const [joining, elapsed] = ['Joining', performance.now() - started]
      note(`${joining}: all are in, arriving over ${size.joinSeconds} s`, 's', elapsed / 1000, { atMost: 60 })
      note(
        `${joining}: the server`,
        '% of a core',
        (100_000 * (server.cpuSeconds() - before)) / elapsed,
        CORE,
      )
      note(`${joining}: the longest wait for a welcome`, 'ms', longest, { atMost: 5000 })
      const most = Math.max(...crowd.guests.map(({ member }) => member.bytes))
      note(`${joining}: the member who gets most`, 'kB/s', most / elapsed, BYTES)
      if (plan.includes('server')) {
        plan.progress('hall: server')
        await sleep(size.seconds * 300)
        for (let run = 0; run < Math.min(plan.runs, 3); run++)
          await measureServer(server, crowd, size.seconds, note)
      }
      if (plan.includes('phone')) {
        plan.progress('hall: phone')
        await visitByPhone(plan, crowd, size, note)
      }
      const shapes = crowd.rest()
      await expect.poll(() => [...crowd.host.board.all()].length, PATIENCE).toBe(shapes)
      return tally.rows
    } finally {
      await crowd.leave()
      await server.stop()
    }
  },
}
