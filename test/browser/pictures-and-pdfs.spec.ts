import type { Page } from '@playwright/test'
import { PDFDocument, PDFName } from 'pdf-lib'
import { openBoard, shapesOf } from './support/board'
import { drawnPage, importFile, pixelsOf, storedPictures, transfer } from './support/files'
import { expect, test } from './support/fixtures'

const [RED, BLUE, BLACK] = ['255,0,0,255', '0,0,255,255', '0,0,0,255']

const svg = (attributes: string, inner: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${inner}</svg>`
const storedColors = async (page: Page, ...spots: [number, number][]) =>
  (await pixelsOf(page, (await storedPictures(page))[0]!, ...spots)).colors

const pageColors = async (page: Page, ...spots: [number, number][]) =>
  (await pixelsOf(page, await drawnPage(page), ...spots)).colors

/** For a page's JPEG, whose colours are only near. */
const rounded = (color: string) => color.replace(/\d+/g, (channel) => (Number(channel) > 127 ? '255' : '0'))

async function pdfWith(
  fill: (pdf: PDFDocument, page: ReturnType<PDFDocument['addPage']>) => void = () => {},
) {
  const pdf = await PDFDocument.create()
  fill(pdf, pdf.addPage([300, 100]))
  return Buffer.from(await pdf.save())
}

test.beforeEach(({ page }) => openBoard(page))

const CORNERED =
  '<rect width="600" height="400" fill="red"/><rect x="560" y="360" width="40" height="40" fill="blue"/>'

for (const attributes of [
  '',
  'viewBox="0 0 600 400"',
  'width="100%" height="100%"',
  'width="600" viewBox="0,0,600,400"',
]) {
  test(`an SVG with ${attributes || 'no size'} arrives whole and at its own size`, async ({ page }) => {
    await importFile(page, svg(attributes, CORNERED))
    expect(await shapesOf(page)).toMatchObject([
      { width: expect.closeTo(600, -1), height: expect.closeTo(400, -1) },
    ])
    expect(await storedColors(page, [0.5, 0.5], [0.97, 0.95])).toEqual([RED, BLUE])
  })
}

test('an SVG is stored in its light colours by someone in the dark theme', async ({ page }) => {
  await page.emulateMedia({ colorScheme: 'dark' })
  const inner = `<style>@media (prefers-color-scheme: dark) { .b { fill: white } }</style>
    <rect width="10" height="10" style="fill:light-dark(red,white)"/><rect class="b" x="10" width="10" height="10" fill="blue"/>`
  await importFile(page, svg('width="20" height="10" style="color-scheme:light dark"', inner))
  expect(await storedColors(page, [0.25, 0.5], [0.75, 0.5])).toEqual([RED, BLUE])
})

test('an SVG from Illustrator, with entities and in Latin-1, is read', async ({ page }) => {
  const head = `<?xml version="1.0" encoding="iso-8859-1"?><!-- <svg> Größe --><!DOCTYPE svg [<!ENTITY ns "urn:a">]>`
  await importFile(
    page,
    Buffer.from(head + svg(`xmlns:a="&ns;" a:b='">' viewBox="0 0 600 400"`, CORNERED), 'latin1'),
  )
  expect(await storedColors(page, [0.5, 0.5], [0.97, 0.95])).toEqual([RED, BLUE])
})

for (const [ink, colorScheme] of [
  ['black', 'dark'],
  ['white', 'light'],
] as const) {
  test(`${ink} line art can be seen on a ${colorScheme} board, and stays see-through`, async ({ page }) => {
    await page.emulateMedia({ colorScheme })
    await importFile(
      page,
      svg('width="300" height="200"', `<path d="M0 100H300M150 0V200" stroke="${ink}" stroke-width="20"/>`),
    )
    await page.keyboard.press('Escape')
    await page.evaluate(() => window.meshboard.zoomToFit())
    const contrast = async () => {
      const { colors } = await pixelsOf(page, await page.screenshot(), [0.5, 0.5], [0.55, 0.43])
      return Math.abs(parseInt(colors[0]!) - parseInt(colors[1]!))
    }
    await expect.poll(contrast).toBeGreaterThan(180)
    expect(await storedColors(page, [0.1, 0.1])).toEqual(['0,0,0,0'])
  })
}

test('a HEIC photo is named as such, and not called damaged', async ({ page }) => {
  await expect(importFile(page, '\0\0\0\x18ftypheic\0\0\0\0mif1heic')).rejects.toThrow(
    'HEIC photo. Save it as JPEG',
  )
})

test('a PDF shows the annotations that a reader shows, in a tab that gets no animation frames', async ({
  page,
}) => {
  const FLAGS = { print: 4, screenOnly: 0, hidden: 2 }
  const pdf = await pdfWith(({ context }, sheet) =>
    Object.values(FLAGS).forEach((F, at) => {
      const square = {
        Type: 'Annot',
        Subtype: 'Square',
        Rect: [at * 100, 0, at * 100 + 100, 100],
        IC: [1, 0, 0],
        F,
      }
      sheet.node.addAnnot(context.register(context.obj(square)))
    }),
  )
  await page.evaluate(() => void (window.requestAnimationFrame = () => 0))
  await importFile(page, pdf)
  const colors = await pageColors(page, [0.15, 0.5], [0.5, 0.5], [0.85, 0.5])
  expect(colors.map(rounded)).toEqual([RED, RED, '255,255,255,255'])
})

test('a PDF’s soft mask is drawn by a browser whose canvas has no filters, as in Safari', async ({
  page,
}) => {
  const pdf = await pdfWith(({ context }, sheet) => {
    const Group = { S: 'Transparency', CS: 'DeviceGray' }
    const mask = context.stream('0 g 0 0 300 100 re f 1 g 0 0 150 100 re f', {
      Subtype: 'Form',
      BBox: [0, 0, 300, 100],
      Group,
    })
    sheet.node.setExtGState(
      PDFName.of('Masked'),
      context.obj({ SMask: { S: 'Luminosity', G: context.register(mask) } }),
    )
    sheet.node.addContentStream(context.register(context.stream('/Masked gs 0 g 0 0 300 100 re f')))
  })
  await page.evaluate(() => {
    for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D])
      Reflect.deleteProperty(prototype, 'filter')
  })
  await importFile(page, pdf)
  expect((await pageColors(page, [0.25, 0.5], [0.75, 0.5])).map(rounded)).toEqual([BLACK, '255,255,255,255'])
})

test('a browser that is too old for the PDF reader is told so', async ({ page }) => {
  await importFile(page, await pdfWith())
  await page.evaluate(() => {
    Reflect.deleteProperty(Promise, 'withResolvers')
    OffscreenCanvasRenderingContext2D.prototype.fillText = (words) => void (document.title += ` ${words}`)
  })
  for (let step = 0; step < 4; step++) await page.keyboard.press('ControlOrMeta+Equal')
  await expect(page).toHaveTitle(/too old to show the pages of a PDF/)
  await expect(importFile(page, await pdfWith())).rejects.toThrow('too old to read PDFs')
})

test('a PDF that is dropped on notes lands beside them', async ({ page }) => {
  await transfer(page, 'drop', { text: 'a\tb' })
  await page.getByRole('button', { name: 'Make sticky notes' }).click()
  await expect.poll(() => shapesOf(page)).toHaveLength(2)
  await transfer(page, 'drop', { files: { 'slides.pdf': await pdfWith() } })
  await expect.poll(() => shapesOf(page)).toHaveLength(4)
  const shapes = await shapesOf(page)
  const right = Math.max(...shapes.filter(({ type }) => type === 'note').map(({ x, width }) => x + width))
  expect(shapes.find(({ type }) => type === 'image')!.x).toBeGreaterThan(right)
})
