import { expect, type Page } from '@playwright/test'

type Spot = readonly [x: number, y: number]

async function whenReady(page: Page): Promise<void> {
  await page.waitForFunction(() => 'meshboard' in window)
  await page.evaluate(() => window.meshboard.ready)
}

/** Opens a link, or a new board, and waits until it is on screen. */
export async function openBoard(page: Page, link = './new'): Promise<Page> {
  await page.goto(link)
  await whenReady(page)
  return page
}

export const linksOf = (page: Page) => page.evaluate(() => window.meshboard.links())
export const statusOf = (page: Page) => page.evaluate(() => window.meshboard.status())
export const shapesOf = (page: Page) =>
  page.evaluate(() => window.meshboard.ready.then(window.meshboard.shapes))
export const shapeCountOf = (page: Page) => page.evaluate(() => window.meshboard.shapeCount())
export const digestOf = (page: Page) =>
  page.evaluate(() => window.meshboard.ready.then(window.meshboard.digest))

export async function drag(page: Page, from: Spot, to: Spot): Promise<void> {
  await page.mouse.move(...from)
  await page.mouse.down()
  await page.mouse.move(...to, { steps: 4 })
  await page.mouse.up()
}

/** Chooses a tool by its key, and drags with it. */
export async function draw(page: Page, key: string, from: Spot, to: Spot): Promise<void> {
  await page.keyboard.press(key)
  await drag(page, from, to)
}

export async function expectSaved(page: Page): Promise<void> {
  await expect.poll(async () => (await statusOf(page)).saved).toBe(true)
}

/** Waits until everyone has the same board, with this many shapes. */
export async function expectOneBoard(pages: readonly Page[], shapes: number): Promise<void> {
  await Promise.all(pages.map(whenReady))
  const look = async () => ({
    counts: await Promise.all(pages.map(shapeCountOf)),
    digests: new Set(await Promise.all(pages.map(digestOf))).size,
  })
  await expect.poll(look).toEqual({ counts: pages.map(() => shapes), digests: 1 })
}

/** Waits until a person is in step with exactly these peers. */
export async function expectPeers(page: Page, ...paths: ('direct' | 'relay')[]): Promise<void> {
  await whenReady(page)
  const look = async () => {
    const { state, peers } = await statusOf(page)
    return { state, paths: peers.map(({ via }) => via).sort() }
  }
  await expect.poll(look).toEqual({ state: 'SYNCED', paths: paths.toSorted() })
}
