import type { Page } from '@playwright/test'
import { expect } from 'vitest'
import { draw, expectOneBoard, linksOf, openBoard, shapeCountOf } from '../browser/support/board'
import type { Machine } from './machine'
import { timed } from './stopwatch'

/** The first machine's browser starts a board with one shape, and the others open it in turn. */
export async function gather(host: string, ...machines: Machine[]) {
  const pages = await Promise.all(machines.map((machine) => machine.browse()))
  const [first, ...others] = pages
  await openBoard(first, `http://${host}:4444/`)
  await draw(first, 'r', [400, 100], [500, 150])
  /** From the last one's opening the link to its having the board. */
  let milliseconds = 0
  for (const page of others) {
    await page.addInitScript(() => {
      const watching = setInterval(async () => {
        await window.meshboard?.ready
        if (window.meshboard?.status().state !== 'SYNCED' || window.meshboard.shapeCount() === 0) return
        window.hadBoardAt ??= performance.now()
        clearInterval(watching)
      }, 10)
    })
    await openBoard(page, (await linksOf(first)).edit)
    milliseconds = await (await page.waitForFunction(() => window.hadBoardAt)).jsonValue()
  }
  return { pages, milliseconds }
}

/** Each draws a box. Resolves with the number of shapes that the board should come to. */
export async function drawOneEach(pages: readonly Page[]): Promise<number> {
  const before = await shapeCountOf(pages[0])
  await Promise.all(
    pages.map((page, seat) => draw(page, 'r', [400 + 150 * seat, 300], [500 + 150 * seat, 400])),
  )
  return before + pages.length
}

export const expectEditsToCross = async (pages: readonly Page[]) =>
  expectOneBoard(pages, await drawOneEach(pages))

/** The bytes of content that the server on this machine has relayed. */
export function relayedBy(server: Machine): number {
  const script = 'fetch("http://127.0.0.1:4444/metrics").then((reply) => reply.text()).then(console.log)'
  const bytes = /^meshboard_relay_bytes_total (\d+)/m.exec(server.call(process.execPath, '-e', script))?.[1]
  expect(bytes).toBeDefined()
  return Number(bytes)
}

export const untilPath = (page: Page, path: string) =>
  page.waitForFunction((via) => window.meshboard.status().peers[0]?.via === via, path, {
    polling: 20,
    timeout: 90_000,
  })
export const untilShapes = (page: Page, count: number) =>
  page.waitForFunction((all) => window.meshboard.shapeCount() === all, count, {
    polling: 20,
    timeout: 90_000,
  })

export const timeEditsCrossing = (what: string, pages: readonly Page[]) =>
  timed(what, async () => {
    const shapes = await drawOneEach(pages)
    await Promise.all(pages.map((page) => untilShapes(page, shapes)))
  })
