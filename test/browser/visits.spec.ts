import type { Page } from '@playwright/test'
import { draw, expectSaved, linksOf, openBoard, shapeCountOf, statusOf } from './support/board'
import { importFile, storedPictures, twoTone } from './support/files'
import { expect, test } from './support/fixtures'

const connectionOf = (page: Page, state: string) => page.getByRole('button', { name: `Connection: ${state}` })

for (const [where, address] of [
  ['plain http', 'url'],
  ['a secure origin', 'localUrl'],
] as const) {
  test(`with the server killed between visits, any open tab makes a board whole again, on ${where}`, async ({
    newProfile,
    server,
  }) => {
    const base = server[address]
    const [ana, ben] = [await newProfile(), await newProfile()]
    async function leaveAndKillServer(...pages: Page[]) {
      for (const page of pages) await page.close()
      await server.stop('SIGKILL')
      await server.start()
    }

    const made = await openBoard(await ana.newPage(), `${base}new`)
    await importFile(made, await twoTone(made, 300, 200, 'image/png'))
    await made.evaluate(() => window.meshboard.share())
    const link = base + new URL((await linksOf(made)).edit!).hash
    await expectSaved(made)
    await leaveAndKillServer(made)

    // Ben finds nothing, and is told so, until Ana opens Home.
    const guest = await openBoard(await ben.newPage(), link)
    await expect(connectionOf(guest, 'Waiting…')).toBeVisible()
    const home = await ana.newPage()
    await home.goto(base)
    await expect.poll(() => shapeCountOf(guest)).toBe(1)
    await expect.poll(async () => (await statusOf(guest)).held).toBe(true)
    expect(await storedPictures(guest)).toHaveLength(1)
    expect((await statusOf(guest)).peers).toEqual([])
    await home.close()
    await draw(guest, 'r', [150, 200], [250, 300])
    await expectSaved(guest)
    await leaveAndKillServer(guest)

    // Ana has the old board, and is not told that it is current, until Ben starts another one.
    const back = await openBoard(await ana.newPage(), link)
    await expect(connectionOf(back, 'Only you')).toBeVisible()
    expect(await shapeCountOf(back)).toBe(1)
    await draw(await openBoard(await ben.newPage(), `${base}new`), 'r', [400, 200], [500, 300])
    await expect.poll(() => shapeCountOf(back)).toBe(2)
    await expect(connectionOf(back, 'Live')).toBeVisible()
  })
}
