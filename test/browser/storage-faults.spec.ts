import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { chromium, type Page } from '@playwright/test'
import { draw, expectOneBoard, expectSaved, openBoard, shapeCountOf, statusOf } from './support/board'
import { launchOptions } from './support/chromium'
import { expect, test } from './support/fixtures'
import { goHome } from './support/menu'

const drawBox = (page: Page, place = 0) => draw(page, 'r', [400 + place * 70, 300], [450 + place * 70, 350])

async function reopenedCount(page: Page): Promise<number> {
  return shapeCountOf(await openBoard(await page.context().newPage(), page.url()))
}

/** Runs a function on the rows of the one board's log, as something other than the app would. */
function withLog<Result>(page: Page, use: (updates: IDBObjectStore) => IDBRequest<Result>): Promise<Result> {
  return page.evaluate(`(async () => {
    const { name } = (await indexedDB.databases()).find(({ name }) => name.startsWith('meshboard-board-'))
    const opening = indexedDB.open(name)
    await new Promise((resolve) => (opening.onsuccess = resolve))
    const transaction = opening.result.transaction('updates', 'readwrite')
    const request = (${use})(transaction.objectStore('updates'))
    await new Promise((resolve) => (transaction.oncomplete = resolve))
    opening.result.close()
    return request.result
  })()`)
}

/** Every row of every database. */
function everythingStored(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const resultOf = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)))
    const contents = []
    for (const { name, version } of await indexedDB.databases()) {
      const database = await resultOf(indexedDB.open(name))
      for (const store of database.objectStoreNames) {
        contents.push([
          name,
          version,
          store,
          await resultOf(database.transaction(store).objectStore(store).getAll()),
        ])
      }
      database.close()
    }
    return JSON.stringify(contents)
  })
}

/** Writes noise to a database named `ballast` until the browser refuses more. */
function fillStore(page: Page): Promise<void> {
  return page.evaluate(async () => {
    const opening = indexedDB.open('ballast')
    opening.onupgradeneeded = () => opening.result.createObjectStore('noise', { autoIncrement: true })
    await new Promise((resolve) => (opening.onsuccess = resolve))
    for (let hasRoom = true; hasRoom;) {
      const transaction = opening.result.transaction('noise', 'readwrite')
      transaction.objectStore('noise').add(new Blob([crypto.getRandomValues(new Uint8Array(40_000))]))
      hasRoom = await new Promise((resolve) => {
        transaction.oncomplete = transaction.onabort = ({ type }) => resolve(type === 'complete')
      })
    }
    opening.result.close()
  })
}

function closingWarns(page: Page): Promise<boolean> {
  return page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })))
}

test('someone who is warned on leaving, and stays, keeps their own board’s address', async ({ page }) => {
  const other = (await openBoard(await page.context().newPage())).url()
  await openBoard(page)
  await page.evaluate(() => {
    IDBObjectStore.prototype.add = () => {
      throw new DOMException('', 'QuotaExceededError')
    }
  })
  await drawBox(page)
  await expect(page.getByRole('button', { name: 'Not saved' })).toBeVisible()
  const own = page.url()
  async function leave(answer: 'accept' | 'dismiss'): Promise<void> {
    const warning = page.waitForEvent('dialog')
    await page.evaluate((link) => void setTimeout(() => location.assign(link)), other)
    await (await warning)[answer]()
  }

  await leave('dismiss')
  expect(await page.evaluate(() => location.href)).toBe(own)
  expect(await shapeCountOf(page)).toBe(1)

  await Promise.all([page.waitForEvent('load'), leave('accept')])
  await expect(page).toHaveURL(other)
})

test('a browser killed right after “Saved” has lost nothing', async ({ server, guard }, info) => {
  const launch = async () =>
    guard.watch(await chromium.launchPersistentContext(info.outputPath('profile'), launchOptions()))
  const doomed = await launch()
  const page = await openBoard(await doomed.newPage(), server.url)
  const session = await doomed.browser()!.newBrowserCDPSession()
  for (let place = 0; place < 4; place++) await drawBox(page, place)
  const { processInfo } = await session.send('SystemInfo.getProcessInfo')
  const closed = doomed.waitForEvent('close')
  await drawBox(page, 4)
  await page.waitForFunction(() => window.meshboard.status().saved, null, { polling: 1 })
  // The browser leads its own process group.
  process.kill(-processInfo.find(({ type }) => type === 'browser')!.id, 'SIGKILL')
  await closed

  const revived = await launch()
  const again = await openBoard(await revived.newPage(), page.url())
  expect([await shapeCountOf(again), (await statusOf(again)).role]).toEqual([5, 'owner'])
  await revived.close()
})

test('a full store is shown, offers a download, and gets the changes once it has room', async ({
  page,
  server,
}) => {
  const session = await page.context().newCDPSession(page)
  const { origin } = new URL(server.url)
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 2_000_000 })
  await openBoard(page)
  await drawBox(page)
  await expectSaved(page)
  expect(await closingWarns(page)).toBe(false)

  await fillStore(page)
  await page.evaluate(() => {
    const elements = Array.from({ length: 1500 }, (_, index) => {
      return { id: `${index}`, type: 'rectangle', x: Math.random() * 9999, y: index, width: 9, height: 9 }
    })
    return window.meshboard.importFile(
      new File([JSON.stringify({ type: 'excalidraw', elements })], 'a.excalidraw'),
    )
  })
  await expect(page.getByRole('alert')).toContainText('storage is full')
  await expect(page.getByRole('button', { name: 'Not saved' })).toBeVisible()
  expect([(await statusOf(page)).saved, await closingWarns(page)]).toEqual([false, true])
  const download = page.waitForEvent('download')
  await page.getByRole('button', { name: 'Download board' }).click()
  expect((await download).suggestedFilename()).toMatch(/\.meshboard$/)

  await page.evaluate(() => void indexedDB.deleteDatabase('ballast'))
  await expectSaved(page)
  expect(await reopenedCount(page)).toBe(1501)
})

test('a board can be deleted when the store is too full for the bin', async ({ page }) => {
  await openBoard(page)
  await drawBox(page)
  await expectSaved(page)
  await goHome(page)
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError')
    }
  })

  await page.getByRole('button', { name: 'Actions for' }).click()
  await page.getByRole('menuitem', { name: 'Move to bin' }).click()
  await expect(page.getByText('too full to use the bin')).toBeVisible()
  await page.getByRole('button', { name: 'Delete forever' }).click()

  await expect.poll(() => page.evaluate(async () => (await indexedDB.databases()).length)).toBe(1)
})

test('an import that was cut short is pointed out on the next opening, and can be removed', async ({
  page,
  context,
}) => {
  await openBoard(page)
  await drawBox(page)
  await page.evaluate(() => {
    // The import waits for a message between two batches. After the first, none comes.
    const { postMessage } = MessagePort.prototype
    MessagePort.prototype.postMessage = function (message) {
      if (window.meshboard.shapeCount() === 1) postMessage.call(this, message)
    }
    const elements = Array.from({ length: 1500 }, (_, x) => ({
      id: `${x}`,
      type: 'rectangle',
      x,
      y: 0,
      width: 9,
      height: 9,
    }))
    void window.meshboard.importFile(
      new File([JSON.stringify({ type: 'excalidraw', elements })], 'a.excalidraw'),
    )
  })
  await expect.poll(() => shapeCountOf(page)).toBe(1001)
  await expectSaved(page)
  const link = page.url()
  await page.close()

  const again = await openBoard(await context.newPage(), link)
  await expect(again.getByRole('alert')).toContainText('Only 1000 of its 1500 shapes')
  await again.getByRole('button', { name: 'Remove those shapes' }).click()

  await expect(again.getByRole('alert')).toBeHidden()
  expect(await shapeCountOf(again)).toBe(1)
})

test('with site data blocked the app draws and syncs, and warns only while nobody else has the board', async ({
  server,
  guard,
  newPerson,
}, info) => {
  const profile = info.outputPath('profile')
  await mkdir(join(profile, 'Default'), { recursive: true })
  const blockSiteData = { profile: { default_content_setting_values: { cookies: 2 } } }
  await writeFile(join(profile, 'Default', 'Preferences'), JSON.stringify(blockSiteData))
  const context = guard.watch(await chromium.launchPersistentContext(profile, launchOptions()))
  const page = await openBoard(await context.newPage(), server.url)

  await expect(page.getByRole('alert')).toContainText('not letting Meshboard store')
  expect(await closingWarns(page)).toBe(false)
  await drawBox(page)
  expect([(await statusOf(page)).saved, await closingWarns(page)]).toEqual([false, true])

  await expectOneBoard([page, await newPerson(page.url())], 1)
  await expect(page.getByRole('button', { name: 'Not saved here' })).toBeVisible()
  expect(await closingWarns(page)).toBe(false)
  await context.close()
})

test('a board whose connection is closed, or whose data is cleared, stores itself again', async ({
  page,
  server,
}) => {
  await page.addInitScript(() => {
    const { transaction } = IDBDatabase.prototype
    IDBDatabase.prototype.transaction = function (...parameters) {
      if (this.name.startsWith('meshboard-board-')) Object.assign(window, { connection: this })
      return transaction.apply(this, parameters)
    }
  })
  await openBoard(page)
  await drawBox(page)
  await expectSaved(page)

  await page.evaluate('connection.close()')
  await drawBox(page, 1)
  await expectSaved(page)
  const session = await page.context().newCDPSession(page)
  await session.send('Storage.clearDataForOrigin', {
    origin: new URL(server.url).origin,
    storageTypes: 'indexeddb',
  })
  await drawBox(page, 2)
  await expectSaved(page)

  const link = page.url()
  await page.goto('healthz')
  await openBoard(page, link)
  expect([await shapeCountOf(page), (await statusOf(page)).role]).toEqual([3, 'owner'])
})

test('with one corrupt record the rest opens, and a peer repairs it', async ({ page, newPerson }) => {
  await openBoard(page)
  for (let place = 0; place < 3; place++) await drawBox(page, place)
  const link = page.url()
  const peer = await newPerson(link)
  await expectOneBoard([page, peer], 3)
  await Promise.all([expectSaved(page), expectSaved(peer)])
  await Promise.all([page.goto('healthz'), peer.goto('healthz')])
  await withLog(page, (updates) => updates.put(new Uint8Array(60).fill(255), 3))

  await openBoard(page, link)
  expect(await shapeCountOf(page)).toBe(2)
  await expect(page.getByRole('alert')).toContainText('damaged')

  await expectOneBoard([page, await openBoard(peer, link)], 3)
  await expect(page.getByRole('alert')).toBeHidden()
  await expect(page.getByRole('button', { name: 'Saved on 2 devices' })).toBeVisible()
})

test('two tabs that edit offline and compact at once lose nothing', async ({ context, server }) => {
  // With no channel between them, each tab knows only its own changes when it compacts.
  await context.addInitScript(() => (BroadcastChannel.prototype.postMessage = () => {}))
  const one = await openBoard(await context.newPage())
  const two = await openBoard(await context.newPage(), one.url())
  await server.stop('SIGKILL')

  await Promise.all(
    [one, two].map(async (tab) => {
      await drawBox(tab)
      await tab.keyboard.press('Control+a')
      for (let count = 0; count < 210; count++) await tab.keyboard.press('Control+d')
      await expectSaved(tab)
    }),
  )
  await expect.poll(() => withLog(one, (updates) => updates.count())).toBeLessThan(100)

  const link = one.url()
  await Promise.all([one.close(), two.close(), server.start()])
  expect(await shapeCountOf(await openBoard(await context.newPage(), link))).toBe(422)
})

test('reloads with no edit leave the store as it was', async ({ page }) => {
  await openBoard(page)
  await drawBox(page)
  await expectSaved(page)
  const reload = async () => {
    await page.reload({ waitUntil: 'commit' })
    await page.waitForFunction(() => window.meshboard?.ready.then(() => true), null, { polling: 5 })
  }
  await reload()
  const before = await everythingStored(page)

  for (let count = 0; count < 10; count++) await reload()

  expect(await everythingStored(page)).toBe(before)
})

for (const prefix of ['meshboard', 'meshboard-board-']) {
  test(`a newer version’s “${prefix}” database is left untouched, with a message`, async ({ page }) => {
    await openBoard(page)
    await drawBox(page)
    await expectSaved(page)
    const link = page.url()
    await page.goto('healthz')
    await page.evaluate(async (prefix) => {
      const names = (await indexedDB.databases()).map(({ name }) => name!).sort()
      const opening = indexedDB.open(
        names.find((name) => name.startsWith(prefix))!,
        99,
      )
      await new Promise((resolve) => (opening.onsuccess = resolve))
      opening.result.close()
    }, prefix)
    const before = await everythingStored(page)

    await openBoard(page, link)
    await drawBox(page, 1)

    await expect(page.getByRole('alert')).toContainText('A newer version of Meshboard')
    expect([await shapeCountOf(page), (await statusOf(page)).saved]).toEqual([1, false])
    expect(await everythingStored(page)).toBe(before)
  })
}
