import type { Page } from '@playwright/test'
import { scene } from '../bench/scene'
import { digestOf, expectSaved, openBoard, shapeCountOf } from './support/board'
import { importFile } from './support/files'
import { expect, test } from './support/fixtures'

const SHAPES = 4500

function storedRows(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const outcomeOf = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)))
    const { name } = (await indexedDB.databases()).find((it) => it.name.startsWith('meshboard-board'))
    const database = await outcomeOf(indexedDB.open(name))
    return outcomeOf(database.transaction('updates').objectStore('updates').count()).finally(() =>
      database.close(),
    )
  })
}

test('a large paste is one undo step, and a large log is merged by a worker with nothing lost', async ({
  page,
}) => {
  const workers: string[] = []
  page.on('worker', (worker) => workers.push(worker.url()))
  await openBoard(page)
  await importFile(page, JSON.stringify(scene(SHAPES, 1)))
  for (const key of ['a', 'c', 'v']) await page.keyboard.press(`ControlOrMeta+${key}`)
  await expect.poll(() => shapeCountOf(page)).toBe(2 * SHAPES)
  await page.keyboard.press('ControlOrMeta+z')
  expect(await shapeCountOf(page)).toBe(SHAPES)

  // Ten rows of 1,000 shapes or fewer were written.
  await expect.poll(() => storedRows(page)).toBeLessThan(8)
  await expectSaved(page)
  const digest = await digestOf(page)
  await page.reload()
  await page.evaluate(() => window.meshboard.ready)

  expect(workers.filter((address) => address.includes('merge.worker'))).not.toEqual([])
  expect([await shapeCountOf(page), await digestOf(page)]).toEqual([SHAPES, digest])
})
