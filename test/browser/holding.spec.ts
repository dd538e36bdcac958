import { decode } from '@msgpack/msgpack'
import type { Page } from '@playwright/test'
import { draw, expectSaved, linksOf, openBoard, shapeCountOf, statusOf } from './support/board'
import { storedPictures } from './support/files'
import { expect, test } from './support/fixtures'
import { Wiretap } from './support/wiretap'

const PHOTOS = 20

/** A MessagePack map, and not the text of a request. */
const isMessage = (data: Buffer) => data[0]! >= 0x80

function addPhotos(page: Page): Promise<void> {
  return page.evaluate(async (count) => {
    for (let photo = 0; photo < count; photo++) {
      const pixels = new ImageData(240, 200)
      for (let at = 0; at < pixels.data.length; at++)
        pixels.data[at] = at % 4 === 3 ? 255 : Math.random() * 256
      const canvas = new OffscreenCanvas(pixels.width, pixels.height)
      canvas.getContext('2d')!.putImageData(pixels, 0, 0)
      const jpeg = await canvas.convertToBlob({ type: 'image/jpeg' })
      await window.meshboard.importFile(new File([jpeg], `${photo}.jpg`, { type: jpeg.type }))
    }
  }, PHOTOS)
}

const addNote = (page: Page, text: string) =>
  page.evaluate((words) => window.meshboard.add([{ type: 'note', x: 0, y: -400, text: words }]), text)

test('two people who are never online together pass a board of photos back and forth, sealed', async ({
  newProfile,
  server,
}) => {
  const [anas, bens] = [await newProfile(), await newProfile()]
  const tap = await Wiretap.on(await anas.newPage())
  const ana = await openBoard(tap.page)
  await addPhotos(ana)
  await addNote(ana, 'Acquire Zanzibar Ltd')
  await expectSaved(ana)
  const pictures = await storedPictures(ana)
  const typesSent = new Set(tap.sent.filter(isMessage).map((data) => (decode(data) as { type: string }).type))
  expect([...typesSent].filter((type) => !['prove', 'join', 'ping', 'pong'].includes(type))).toEqual([])

  await ana.getByRole('button', { name: 'Share', exact: true }).click()
  await expect(ana.getByRole('dialog')).toContainText(/Opens without you until \w+ \d+/)
  const { edit } = await linksOf(ana)
  const sent = Buffer.concat(tap.sent)
  const secrets = ['Zanzibar', 'JFIF', ...pictures.map((bytes) => bytes.subarray(2000, 2016))]
  expect([secrets.length, secrets.filter((secret) => sent.includes(secret))]).toEqual([PHOTOS + 2, []])
  await ana.close()
  await expect.poll(() => server.metric('meshboard_rooms')).toBe(0)

  const ben = await openBoard(await bens.newPage(), edit)
  await expect.poll(() => shapeCountOf(ben)).toBe(PHOTOS + 1)
  await expectSaved(ben)
  expect(await storedPictures(ben)).toEqual(pictures)
  await draw(ben, 'r', [400, 200], [500, 300])
  await ben.goto('about:blank')
  await expect.poll(() => server.metric('meshboard_rooms')).toBe(0)

  const back = await openBoard(await anas.newPage(), edit)
  await expect.poll(() => shapeCountOf(back)).toBe(PHOTOS + 2)
  await expect(back.getByRole('button', { name: 'Connection: Live' })).toBeVisible()
  await expect(back.getByText(/^1 change by /)).toBeVisible()
  expect(await statusOf(back)).toMatchObject({ held: true, peers: [] })

  await server.stop('SIGKILL')
  await server.start()
  await back.reload()
  await back.evaluate(() => window.meshboard.ready)
  await expect(back.getByText(/^Only you. Last in step on \w+day/)).toBeVisible()
  await expect.poll(async () => (await statusOf(back)).held).toBe(true)

  await back.getByRole('button', { name: 'Share', exact: true }).click()
  await back.getByRole('checkbox', { name: 'Keep an encrypted copy on the server' }).uncheck()
  await expect(back.getByRole('dialog')).toContainText('Not held on the server')
  await expect.poll(() => server.metric('meshboard_held_boards')).toBe(0)
})
