import assert from 'node:assert'
import { fileURLToPath } from 'node:url'
import type { Browser } from '@playwright/test'
import { Gestures, SCREEN, type Figures } from './gestures'
import { Meter } from './meter'
import { withTargets } from './scene'
import type { Subject } from './subjects/subject'

const VIEWS = ['fitted', '100 %'] as const
const GROUP_SIZE = 1000
/** The browser closes when one message to it is as large as a big scene. */
const PART_LENGTH = 8_000_000

export interface Conditions {
  readonly ratio: number
  readonly throttle: number
  readonly steps: number
  /** Only the work whose name matches is timed. */
  readonly only: RegExp
  /** Where to save a picture of each view, less the ending. */
  readonly screenshots?: string
}

/** Times all work once, on one scene in a fresh profile. */
export async function trial(browser: Browser, subject: Subject, url: string, scene, conditions: Conditions) {
  const page = await browser.newPage({
    viewport: SCREEN,
    deviceScaleFactor: conditions.ratio,
    locale: 'en-US',
  })
  page.setDefaultTimeout(300_000)
  await page.addInitScript({ path: fileURLToPath(new URL('probe.js', import.meta.url)) })
  await page.goto(url)
  await subject.whenReady(page)
  const meter = await Meter.attach(page)
  const gestures = new Gestures(page, subject, meter, conditions.steps)
  const results = new Map<string, Figures>()
  const count = scene.elements.length
  const groupSize = Math.min(GROUP_SIZE, count - 1)

  async function time(work: string, view: (typeof VIEWS)[number], run: () => Promise<Figures>) {
    if (!conditions.only.test(work)) return
    await subject.look(page, view)
    await meter.whenQuiet()
    const figures = await run().catch((cause) =>
      Promise.reject(new Error(`${work}: ${cause.message}`, { cause })),
    )
    results.set(work, figures)
  }

  const file = JSON.stringify(withTargets(scene, groupSize))
  for (let at = 0; at < file.length; at += PART_LENGTH)
    await page.evaluate((part) => void window.probe.fileParts.push(part), file.slice(at, at + PART_LENGTH))
  await subject.load(page)
  await time('memory', 'fitted', async () => ({ 'JS heap, MB': await meter.heapMegabytes() }))
  if (subject.reopen)
    await time('reopen', 'fitted', async () => ({ 'to painted, ms': await subject.reopen(page) }))
  assert(Object.keys(await subject.positions(page)).length >= count, 'The scene did not load whole.')
  if (subject.sharpen)
    await time('sharpen', 'fitted', async () => ({ 'to sharp, ms': await subject.sharpen(page) }))
  await gestures.press('v')
  await meter.session.send('Emulation.setCPUThrottlingRate', { rate: conditions.throttle })

  for (const view of VIEWS) {
    await subject.look(page, view)
    await meter.whenQuiet()
    if (conditions.screenshots)
      await page.screenshot({ path: `${conditions.screenshots}-${parseInt(view) || view}.png` })
    await time(`pan, ${view}`, view, () => gestures.pan())
    await time(`zoom, ${view}`, view, () => gestures.zoom())
    await time(`draw, ${view}`, view, () => gestures.draw())
    await time(`drag one, ${view}`, view, () => gestures.drag(1))
  }

  // The group's target lies under the single one.
  await subject.look(page, '100 %')
  await meter.whenQuiet()
  await gestures.clickMiddle()
  await gestures.key('Delete', 1)
  for (const view of VIEWS) await time(`drag ${groupSize}, ${view}`, view, () => gestures.drag(groupSize))

  if (subject.restyle) {
    const withAllSelected = (work: string, run: () => Promise<Figures>) =>
      time(work, 'fitted', () => gestures.press('Control+a').then(run))
    // The work after this shows that the key selects everything.
    await time('select all', 'fitted', () => gestures.key('Control+a', 0))
    await withAllSelected('drag all', () => gestures.drag(count - 1))
    await withAllSelected('restyle all', () =>
      gestures.changingThePicture(() => meter.response(() => subject.restyle(page))),
    )
    await withAllSelected('delete all', async () => {
      const figures = await gestures.key('Delete', count - 1)
      results.set('undo delete all', await gestures.key('Control+z', count - 1))
      return figures
    })
  }
  await page.close()
  return results
}
