import { readFile } from 'node:fs/promises'
import { PDFDocument, StandardFonts } from 'pdf-lib'
import { linksOf, openBoard, shapeCountOf, shapesOf } from './support/board'
import { drawnPage, exported, importFile, pixelsOf, storedPictures, transfer, twoTone } from './support/files'
import { expect, test } from './support/fixtures'
import { openPdf } from './support/pdf-reader'

const BOARD_FILE = new URL('../unit/files/version-1.meshboard', import.meta.url)
const [RED, BLUE, WHITE] = ['255,0,0,255', '0,0,255,255', '255,255,255,255']

const scene = (elements: object[], files = {}) => JSON.stringify({ type: 'excalidraw', elements, files })
const text = (words: string, y: number, frameId: string) => ({
  type: 'text',
  text: words,
  x: 20,
  y,
  width: 400,
  height: 25,
  frameId,
})
const frame = (id: string, x: number) => ({ id, type: 'frame', name: id, x, y: 0, width: 480, height: 320 })

async function pdfOf(pages: number) {
  const pdf = await PDFDocument.create()
  const font = await pdf.embedFont(StandardFonts.ZapfDingbats)
  // The font is not in the file, so the square shows only if the reader can fetch its own.
  for (let page = 1; page <= pages; page++) {
    const sheet = pdf.addPage([300, 150])
    sheet.drawText('■', { x: 110, y: 40, size: 100, font })
    sheet.drawText(`Chapter${page}`, { x: 5, y: 5, size: 10 })
  }
  return Buffer.from(await pdf.save())
}

test.beforeEach(({ page }) => openBoard(page))

test('a dropped phone photo comes in upright, smaller, and without its location', async ({ page }) => {
  const jpeg = await twoTone(page, 4000, 3000, 'image/jpeg')
  // An Exif block that says "turn a quarter clockwise", with a place after it.
  const exif = Buffer.from(
    'Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0GPS 48.85N',
    'latin1',
  )
  const photo = Buffer.concat([
    jpeg.subarray(0, 2),
    Buffer.from([0xff, 0xe1, 0, exif.length + 2]),
    exif,
    jpeg.subarray(2),
  ])
  await transfer(page, 'drop', { files: { 'IMG_1.JPG': photo } })

  await expect.poll(() => shapesOf(page)).toMatchObject([{ type: 'image', width: 480, height: 640 }])
  const [stored] = await storedPictures(page)
  expect(stored!.toString('latin1')).not.toMatch(/Exif|GPS/)
  const { width, height, colors } = await pixelsOf(page, stored!, [0.5, 0.1], [0.5, 0.9])
  expect([width, height]).toEqual([1920, 2560])
  expect(colors).toEqual([expect.stringMatching(/^25\d,\d,\d,/), expect.stringMatching(/^\d,\d,25\d,/)])
})

test('pasted pictures of each kind are one undo step, and an SVG is only pixels', async ({
  page,
  server,
}) => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1" onload="top.ran=true"><script>top.ran=true</script>
    <image href="${server.url}outside.png"/><rect width="2" height="1" fill="red"/><foreignObject width="1" height="1"/></svg>`
  const requests: string[] = []
  page.on('request', (request) => requests.push(request.url()))
  const files = {
    'a.svg': svg,
    'b.png.txt': Buffer.concat([await twoTone(page, 20, 10, 'image/png'), Buffer.from('GPS 48.85N')]),
    'c.webp': await twoTone(page, 30, 10, 'image/webp'),
    'd.gif': Buffer.from(
      'GIF89a\x01\0\x01\0\x80\0\0\xff\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;',
      'latin1',
    ),
  }
  await transfer(page, 'paste', { files })

  await expect.poll(async () => (await shapesOf(page)).map(({ width }) => width)).toEqual([300, 20, 30, 1])
  const stored = await storedPictures(page)
  expect((await pixelsOf(page, stored[0]!, [0.9, 0.5])).colors).toEqual([RED])
  expect(Buffer.concat(stored).toString('latin1')).not.toMatch(/script|GPS 48/)
  expect(await page.evaluate(() => 'ran' in window)).toBe(false)
  expect(requests.filter((url) => url.includes('outside.png') && !url.startsWith('data:'))).toEqual([])
  await page.keyboard.press('ControlOrMeta+Z')
  expect(await shapeCountOf(page)).toBe(0)
})

test('a PDF’s pages become locked frames that are drawn and searched, also from a board file', async ({
  page,
}) => {
  await importFile(page, await pdfOf(3))
  const frames = (await shapesOf(page)).filter(({ type }) => type === 'frame')
  expect(frames).toMatchObject(
    [1, 2, 3].map((number) => ({ text: `Page ${number}`, width: 400, height: 200 })),
  )
  expect((await pixelsOf(page, await drawnPage(page), [0.5, 0.5], [0.1, 0.1])).colors).toEqual([
    '0,0,0,255',
    WHITE,
  ])

  await page.keyboard.press('ControlOrMeta+A')
  await page.keyboard.press('Delete')
  expect(await shapeCountOf(page)).toBe(6)

  const saved = await exported(page, 'meshboard')
  await openBoard(page)
  await importFile(page, saved)
  await page.keyboard.press('ControlOrMeta+F')
  await page.getByRole('search').getByRole('textbox').fill('chapter2')
  await expect(page.getByRole('search').getByRole('status')).toHaveText('1 of 1')
  await page.keyboard.press('Escape')
  const middle = async () => (await pixelsOf(page, await page.screenshot(), [0.5, 0.5])).colors
  await expect.poll(middle).toEqual(['0,0,0,255'])
})

test('a long import can be cancelled', async ({ page }) => {
  await transfer(page, 'drop', { files: { 'book.pdf': await pdfOf(500) } })
  await page.getByRole('button', { name: 'Cancel' }).click()
  await expect(page.getByText('Importing…')).toBeHidden()
  expect(await shapeCountOf(page)).toBe(0)
})

test('a bad file is refused with its cause, and the board stays as it was', async ({ page }) => {
  const [png, jpeg] = [
    await twoTone(page, 200, 200, 'image/png'),
    await twoTone(page, 400, 400, 'image/jpeg'),
  ]
  const huge = Buffer.from(jpeg)
  huge.writeUInt32BE(20_000 * 0x10001, huge.indexOf('\xff\xc0', 0, 'latin1') + 5)
  await expect(importFile(page, huge)).rejects.toThrow('210 megapixels')
  await expect(importFile(page, png.subarray(0, -40))).rejects.toThrow('cut short')
  await expect(importFile(page, jpeg.subarray(0, -400))).rejects.toThrow('cut short')
  await expect(importFile(page, '<svg xmlns="http://www.w3.org/2000/svg"><g>')).rejects.toThrow('damaged')
  await expect(importFile(page, (await pdfOf(1)).subarray(0, 200))).rejects.toThrow('damaged')
  await expect(importFile(page, await pdfOf(501))).rejects.toThrow('500 pages')
  await transfer(page, 'drop', { files: { 'letter.txt': 'Dear all' } })
  await expect(page.getByText('“letter.txt” was not imported. This kind of file').first()).toBeVisible()
  expect(await shapeCountOf(page)).toBe(0)
})

test('a dropped board file opens as a new board', async ({ page }) => {
  await importFile(page, scene([frame('Mine', 0)]))
  const mine = await linksOf(page)
  await transfer(page, 'drop', { files: { 'Plan.MESHBOARD': await readFile(BOARD_FILE) } })
  await page.getByRole('button', { name: 'Open anyway' }).click()
  await expect(page).toHaveTitle(/Every shape/)
  await page.evaluate(() => window.meshboard.ready)
  expect(await shapeCountOf(page)).toBe(9)
  expect((await linksOf(page)).view).not.toBe(mine.view)
})

test('a board file can be added to one board twice', async ({ page }) => {
  await importFile(page, await readFile(BOARD_FILE))
  await importFile(page, await readFile(BOARD_FILE))
  expect(await shapeCountOf(page)).toBe(18)
})

test('cells, lines and Excalidraw’s clipboard can be pasted', async ({ page }) => {
  const contents = async () => (await shapesOf(page)).map(({ type, text }) => `${type} ${text}`)
  await transfer(page, 'paste', { text: 'a\tb\r\n' })
  await page.getByRole('button', { name: 'Make sticky notes' }).click()
  await expect.poll(contents).toEqual(['note a', 'note b'])
  await transfer(page, 'paste', { text: '- c\n- d' })
  await page.getByRole('button', { name: 'Make sticky notes' }).click()
  await expect.poll(contents).toEqual(['note a', 'note b', 'note c', 'note d'])
  await transfer(page, 'paste', {
    text: scene([text('e', 0, '')]).replace('excalidraw', 'excalidraw/clipboard'),
  })
  await expect.poll(contents).toContain('text e')
})

test.describe('a board with frames, text and a picture', () => {
  const WORDS = ['Größe <b>&amp; Привет', '日本語 💡']

  test.beforeEach(async ({ page }) => {
    const dataURL = `data:image/png;base64,${(await twoTone(page, 20, 10, 'image/png')).toString('base64')}`
    const picture = {
      type: 'image',
      fileId: 'f',
      x: 600,
      y: 0,
      width: 480,
      height: 160,
      scale: [-1, 1],
      frameId: 'Two',
    }
    const elements = [
      frame('Two', 600),
      frame('One', 0),
      text(WORDS[0]!, 20, 'One'),
      text(WORDS[1]!, 60, 'One'),
      picture,
    ]
    await importFile(page, scene(elements, { f: { dataURL } }))
  })

  test('exports as an SVG with real text and its fonts, which looks like the PNG', async ({ page }) => {
    const svg = await exported(page, 'svg')
    const texts = await page.evaluate((svg) => {
      const parsed = new DOMParser().parseFromString(svg, 'image/svg+xml')
      return [...parsed.querySelectorAll('text')].map(({ textContent }) => textContent)
    }, svg.toString())
    expect(texts).toEqual(['Two', 'One', ...WORDS])
    expect(svg.toString().match(/Playpen Sans";src:url\(data:font\/woff2/g)).toHaveLength(2)
    for (const picture of [svg, await exported(page, 'png')]) {
      const { colors } = await pixelsOf(page, picture, [0.6, 0.3], [0.95, 0.3], [0.6, 0.8])
      expect(colors).toEqual([BLUE, RED, WHITE])
    }
  })

  test('exports as a PDF with a page for each frame', async ({ page }) => {
    const pdf = await openPdf(await exported(page, 'pdf'))
    expect(pdf.numPages).toBe(2)
    const first = await pdf.getPage(1)
    expect(first.view).toEqual([0, 0, 360, 240])
    const { items } = await first.getTextContent()
    expect(items.map((item) => ('str' in item ? item.str : '')).join('')).toBe(WORDS.join(''))
  })

  test('exports one frame from the dialog, at a scale and transparent', async ({ page }) => {
    await page.keyboard.press('ControlOrMeta+Shift+E')
    await page.getByLabel('Include').selectOption('Frame: Two')
    await page.getByRole('radio', { name: '3×' }).check()
    await page.getByLabel('Transparent').check()
    const saving = page.waitForEvent('download')
    await page.getByRole('button', { name: 'Download' }).click()
    expect((await saving).suggestedFilename()).toBe('Two.png')
    const picture = await pixelsOf(page, await readFile(await (await saving).path()), [0.1, 0.1], [0.5, 0.9])
    expect(picture).toEqual({ width: 1440, height: 960, colors: [BLUE, '0,0,0,0'] })
  })
})

test('a huge board exports at the largest size that works, and says so', async ({ page }) => {
  await importFile(page, scene([frame('Near', 0), frame('Far', 1e6)]))
  expect((await pixelsOf(page, await exported(page, 'png'))).width).toBe(16_384)
  await expect(page.getByText('made at 1.6 % of the board’s size').first()).toBeVisible()
})

test('a picture is copied where the browser allows, and shown to copy where not', async ({
  page,
  context,
  server,
}) => {
  await importFile(page, scene([frame('One', 0)]))
  await page.keyboard.press('Alt+Shift+C')
  await expect(page.getByRole('dialog').getByRole('img', { name: 'The exported picture' })).toBeVisible()

  await context.grantPermissions(['clipboard-read', 'clipboard-write'], { origin: server.localUrl })
  await openBoard(page, server.localUrl)
  await importFile(page, scene([frame('One', 0)]))
  await page.keyboard.press('Alt+Shift+C')
  await expect(page.getByText('Copied as a picture.').first()).toBeVisible()
  expect(await page.evaluate(async () => (await navigator.clipboard.read())[0]?.types)).toEqual(['image/png'])
})
