import assert from 'node:assert'
import { expect } from '@playwright/test'
import { create, int32, oneOf } from 'lib0/prng'
import * as Y from 'yjs'
import { Board } from '../../../app/core/board/board'
import { withChecksum } from '../../../app/core/storage/log/checksum'
import { withBareTab } from '../browser/bare-tab'
import type { Profile } from '../browser/profile'
import { counted } from '../tally'
import { User, type Note } from './user'

const THUMBNAILS = 'main li img[src]'
/** The cards that fit on the screen. */
const FIRST_CARDS = 8
const EDITS_PER_VISIT = 5000

export interface Hoard {
  readonly profile: Profile
  readonly url: string
  readonly size: number
  readonly runs: number
  readonly note: Note
}

async function reopen(
  { profile, note }: Hoard,
  address: string,
  work: string,
  shapes: number,
): Promise<User> {
  const { page, paintedAt } = await profile.open(address)
  note(work, { wait: paintedAt, longestTask: await page.evaluate(() => window.probe.takeLongestTask()) })
  const user = await User.at(page, note)
  assert.equal(await user.count(), shapes)
  return user
}

/** One board is imported, and the others are copies made in IndexedDB, as making each by hand takes minutes. */
export async function manyBoards({ profile, url, size, runs, note }: Hoard, path: string): Promise<void> {
  const user = await User.at((await profile.open(url)).page, note)
  const { page } = user
  await user.picking(user.menu('Import into this board'), [path])()
  await user.hasOver(0)()
  await user.meter.whenQuiet()
  await page.waitForFunction(() => window.meshboard.status().saved)
  await page.evaluate(async (count) => {
    const { outcomeOf, storeOf } = window.probe
    const [record] = await outcomeOf((await storeOf('meshboard', 'boards')).getAll())
    const original = await storeOf(`meshboard-board-${record.id}`, 'updates')
    const rows = await outcomeOf(original.getAll())
    const copies = Array.from({ length: count - 1 }, async (_, copy) => {
      const id = `copy${copy}`
      const opening = indexedDB.open(`meshboard-board-${id}`)
      opening.onupgradeneeded = () => {
        const updates = opening.result.createObjectStore('updates', { autoIncrement: true })
        for (const row of rows) updates.add(row)
        opening.result.createObjectStore('blobs')
      }
      ;(await outcomeOf(opening)).close()
      return { ...record, id, rooms: [id], title: `Board ${copy}`, changedAt: record.changedAt - copy - 1 }
    })
    const records = await Promise.all(copies)
    const boards = await storeOf('meshboard', 'boards')
    await Promise.all(records.map((copy) => outcomeOf(boards.put(copy))))
  }, size)
  const boards = `${counted(size)} boards`
  const word = await page.evaluate(
    () =>
      window.meshboard
        .shapes()
        .find(({ text }) => text)
        .text.split(/\s/)[0],
  )
  const field = page.locator('[type=search]')
  const finds = (count: number) => () =>
    page.waitForFunction(
      (text) => document.querySelector('main [role=status]')?.textContent.replace(/\D/g, '') === text,
      String(count),
      { timeout: 300_000 },
    )
  await user.timePage(`Open Home with ${boards} and no summaries, and read them all`, user.menu('Home'), () =>
    field.fill(word).then(finds(size)),
  )
  for (let run = 0; run < runs; run++) {
    await page.goto('about:blank')
    const open = () => page.goto(new URL('.', url).href, { waitUntil: 'commit' })
    await user.timePage(`Open Home with ${boards}`, open, user.sees(THUMBNAILS, FIRST_CARDS))
    await user.time(`Search the contents of ${boards}`, () => field.pressSequentially(word), finds(size))
    await field.fill('')
    const title = `Board ${size - 2}`
    await user.time(
      `Search the titles of ${boards}`,
      () => field.pressSequentially(title),
      () => page.waitForFunction((text) => document.querySelector('main li a')?.textContent === text, title),
    )
  }
}

async function photoFiles(profile: Profile, { page }: User, count: number): Promise<string[]> {
  const photo = await page.evaluate(async () => (await window.probe.photo(0)).bytes())
  // A step in the colour table makes each a picture of its own.
  const table = Buffer.from(photo).indexOf('ffdb', 0, 'hex') + 5
  return Array.from({ length: count }, (_, at) =>
    profile.file(`${at}.jpg`, photo.with(table + 1, 4 + (at % 16)).with(table + 2, 4 + (at >> 4))),
  )
}

/** The most memory that the page's process holds while a script imports photos, with no pause between them. */
export async function megabytesForPhotos(profile: Profile, url: string, count: number): Promise<number> {
  const user = await User.at((await profile.open(url)).page, () => {})
  const paths = await photoFiles(profile, user, count)
  await user.page.close()
  return withBareTab(url, profile.file('bare'), async (tab) => {
    await tab.offer(paths)
    let most = 0
    for (let at = 0; at < count; at++) {
      await tab.run(`meshboard.importFile(offered.files[${at}])`)
      most = Math.max(most, await tab.megabytes())
    }
    await expect.poll(() => tab.run('meshboard.status().saved'), { timeout: 60_000 }).toBe(true)
    assert.equal(await tab.run('meshboard.shapeCount()'), count)
    return most
  })
}

export async function manyPhotos(hoard: Hoard): Promise<void> {
  const { profile, url, size, runs, note } = hoard
  const user = await User.at((await profile.open(url)).page, note)
  const paths = await photoFiles(profile, user, size)
  await user.time(`Import ${size} photos`, user.picking(user.key('i'), paths), user.has(size))
  await user.page.waitForFunction(() => window.meshboard.status().saved)
  const address = user.page.url()
  await user.page.close()
  for (let run = 0; run < runs; run++) {
    const visitor = await reopen(hoard, address, `Open ${size} photos`, size)
    await visitor.time(
      `Zoom to 100 % among ${size} photos`,
      visitor.key('Shift+0'),
      visitor.sees('[aria-label="Zoom: 100%"]'),
    )
    await visitor.page.keyboard.press('Shift+1')
    await visitor.meter.whenQuiet()
    await visitor.page.close()
  }
}

/** The document that is left when 1,000 notes are moved, recoloured, typed in and replaced, over many visits. */
function editedDocument(edits: number): Uint8Array {
  const random = create(1)
  const place = () => ({ x: int32(random, 0, 12_000), y: int32(random, 0, 7000) })
  const note = () => ({ type: 'note', width: 200, height: 200, text: 'An idea', ...place() })
  let stored = Y.encodeStateAsUpdate(new Y.Doc())
  for (let done = 0; done < edits;) {
    const doc = new Y.Doc()
    Y.applyUpdate(doc, stored)
    const board = new Board(doc, { measure: (text) => text.length / 2 })
    if (done === 0) board.edit((edit) => edit.add(Array.from({ length: 1000 }, note)))
    const ids = board.all().map(({ id }) => id)
    for (const last = Math.min(edits, done + EDITS_PER_VISIT); done < last; done++) {
      const at = int32(random, 0, ids.length - 1)
      board.edit((edit) => {
        if (done % 10 < 5) edit.update(ids[at], place())
        else if (done % 10 < 7) edit.update(ids[at], { fill: oneOf(random, ['yellow', 'green', 'blue']) })
        else if (done % 10 < 9) edit.update(ids[at], { text: `${board.get(ids[at]).text} and` })
        else [ids[at]] = (edit.remove([ids[at]]), edit.add([note()]))
      })
    }
    stored = Y.encodeStateAsUpdate(doc)
  }
  return withChecksum(stored)
}

/** The edits are made here with the app's own code, and stored as the app would have compacted them. */
export async function manyEdits(hoard: Hoard): Promise<void> {
  const { profile, url, size, runs } = hoard
  const { page } = await profile.open(url)
  await page.evaluate(async (row) => {
    const { outcomeOf, storeOf } = window.probe
    const [{ id }] = await outcomeOf((await storeOf('meshboard', 'boards')).getAll())
    await outcomeOf((await storeOf(`meshboard-board-${id}`, 'updates')).add(row))
  }, editedDocument(size))
  const address = page.url()
  await page.close()
  for (let run = 0; run < runs; run++) {
    const user = await reopen(hoard, address, `Open 1,000 notes after ${counted(size)} edits`, 1000)
    await user.page.keyboard.press('Control+a')
    await user.time('Delete them', user.key('Delete'), user.has(0))
    await user.time('Undo deleting them', user.key('Control+z'), user.has(1000))
    await user.page.waitForFunction(() => window.meshboard.status().saved)
    await user.page.close()
  }
}
