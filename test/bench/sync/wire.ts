import { setTimeout as sleep } from 'node:timers/promises'
import { expect, type Browser, type Page } from '@playwright/test'
import { digestOf, openBoard } from '../../browser/support/board'
import type { SizedBoard } from './boards'
import { call, untilLinks, type Bench, type Subject } from './rig/bench'
import { KEY_MILLISECONDS, wordsOf } from './rig/typing'

/** Long enough for Meshboard's members to tell each other what they now hold, which is counted. */
const AFTERMATH_MILLISECONDS = 800
/** A new browser profile is busy for a while with work of its own. */
const PAGE_START_MILLISECONDS = 400

const sentBy = async (pages: readonly Page[]) =>
  (await Promise.all(pages.map((page) => call(page, 'sentBytes')))).reduce((a, b) => a + b)

const closeAll = (pages: readonly Page[]) => Promise.all(pages.map((page) => page.close()))

async function expectOneDigest(pages: readonly Page[]): Promise<void> {
  expect(new Set(await Promise.all(pages.map((page) => call(page, 'digest')))).size).toBe(1)
}

/** All that the room and its server send for each of ten keys in a note. */
async function bytesForKey(pages: readonly Page[]): Promise<number> {
  const [words, id] = [wordsOf(11), await call(pages[0], 'addNote')]
  await call(pages[0], 'write', [id, words[0]])
  await sleep(AFTERMATH_MILLISECONDS)
  const before = await sentBy(pages)
  for (let length = 2; length <= words.length; length++)
    await Promise.all([call(pages[0], 'write', [id, words.slice(0, length)]), sleep(KEY_MILLISECONDS)])
  await sleep(AFTERMATH_MILLISECONDS)
  for (const page of pages) expect(await call(page, 'textOf', id)).toBe(words)
  return ((await sentBy(pages)) - before) / 10
}

/** The same for a stroke, run by run, as an update alone and with its live ink, and then for a key. */
export async function bytesForEdits(bench: Bench, subject: Subject, peers: number, runs: number) {
  const { pages } = await bench.room(subject, peers)
  await sleep(AFTERMATH_MILLISECONDS)
  const bytes = { stored: [], live: [] }
  for (const kind of ['stored', 'live']) {
    for (let run = 0; run < runs; run++) {
      const before = await sentBy(pages)
      await call(pages[run % peers], 'drawStroke', kind === 'live')
      await sleep(AFTERMATH_MILLISECONDS)
      bytes[kind].push((await sentBy(pages)) - before)
      await expectOneDigest(pages)
    }
  }
  expect(await call(pages[0], 'shapeCount')).toBe(2 * runs)
  const key = await bytesForKey(pages)
  await closeAll(pages)
  return { ...bytes, key }
}

type Join = (fragment: string, holder: Page) => Promise<{ page: Page; milliseconds: number }>

export const joinBare =
  (bench: Bench, subject: Subject): Join =>
  async (fragment, holder) => {
    const page = await bench.newcomer(subject, fragment)
    await sleep(PAGE_START_MILLISECONDS)
    const milliseconds = await call(page, 'join', await call(holder, 'clocks'))
    await expectOneDigest([holder, page])
    if (subject !== 'tldraw') await call(page, 'leave')
    return { page, milliseconds }
  }

/** The app itself, which also indexes, stores and paints the board. */
export const joinWithApp =
  (browser: Browser, url: string): Join =>
  async (fragment, holder) => {
    const page = await browser.newPage()
    await page.addInitScript(`
      window.synced = new Promise((resolve) => {
        WebSocket = class extends WebSocket {
          start = performance.now()
          timer = setInterval(() => {
            if (meshboard.status().state !== 'SYNCED') return
            resolve(performance.now() - this.start)
            clearInterval(this.timer)
          }, 4)
        }
      })`)
    await openBoard(page, `${url}#${fragment}`)
    const milliseconds = await page.evaluate('window.synced')
    expect(await digestOf(page)).toBe(await call(holder, 'digest'))
    return { page, milliseconds }
  }

/** From connecting to synced, for one newcomer after another. */
export async function timesToJoin(
  bench: Bench,
  subject: Subject,
  board: SizedBoard,
  { peers, runs },
  join: Join,
) {
  const { pages, fragment } = await bench.room(subject, peers, board)
  expect(await call(pages[0], 'shapeCount')).toBe(board.count)
  const times: number[] = []
  while (times.length < runs) {
    const { page, milliseconds } = await join(fragment, pages[0])
    times.push(milliseconds)
    await page.close()
    await untilLinks(pages, peers - 1)
  }
  await closeAll(pages)
  return times
}

/** One of two leaves, misses ten edits and comes back. The bytes include setting up the link again. */
export async function catchUps(bench: Bench, subject: Subject, board: SizedBoard, runs: number) {
  const { pages } = await bench.room(subject, 2, board)
  const [here, away] = pages
  const results = []
  // A board that has just been shared is first given to the server, which is no part of catching up.
  for (let [earlier, sent] = [-Infinity, await sentBy(pages)]; sent - earlier > 10_000;) {
    await sleep(3000)
    ;[earlier, sent] = [sent, await sentBy(pages)]
  }
  while (results.length < runs) {
    await call(away, 'leave')
    await untilLinks(pages, 0)
    await call(here, 'makeTenEdits')
    const before = await sentBy(pages)
    const milliseconds = await call(away, 'join', await call(here, 'clocks'))
    await sleep(AFTERMATH_MILLISECONDS / 2)
    results.push({ milliseconds, bytes: (await sentBy(pages)) - before })
    await expectOneDigest(pages)
  }
  await closeAll(pages)
  return results
}
