import { test as base, expect } from '@playwright/test'
import { openRig } from './stage/open-rig'
import { Guard } from './support/guard'

const test = base.extend({
  async page({ page }, use) {
    const guard = new Guard()
    guard.watch(page.context())
    await use(await openRig(page))
    expect(guard.faults).toEqual([])
  },
})
test.use({ viewport: { width: 900, height: 660 } })
test.describe.configure({ mode: 'default' })

const [PALE_BLUE, PALE_RED] = [[211, 227, 253], [253, 216, 216]] // prettier-ignore
const box = (x, y, more = {}) => ({ type: 'rectangle', x, y, width: 100, height: 100, fill: 'blue', ...more })
const add = (page, shapes) => page.evaluate((all) => rig.add(all) && rig.stage.whenSharp(), shapes)
const crowd = (count) =>
  Array.from({ length: count }, (_, index) =>
    box((index % 70) * 10, Math.floor(index / 70) * 10, { width: 7, height: 7 }),
  )

/** Seed 21 draws onto a tile that was empty, which once blended differently. */
const SEEDS = process.env.MONKEY_SEEDS
  ? Array.from({ length: Number(process.env.MONKEY_SEEDS) }, (_, at) => at + 1)
  : [1, 21]

for (const seed of SEEDS) {
  test(`under random input from two people, the tiles equal a fresh repaint (seed ${seed})`, async ({
    page,
  }) => {
    const pauses = await page.evaluate((from) => rig.playMonkey(from, 300), seed)
    expect(pauses.filter(({ unequal }) => unequal > 0)).toEqual([])
    expect(Math.max(...pauses.map(({ shapes }) => shapes))).toBeGreaterThan(5)
  })
}

for (const ratio of [1, 1.1, 1.5, 2]) {
  test.describe(() => {
    test.use({ deviceScaleFactor: ratio })
    test(`the still screen has no seams or blur at pixel ratio ${ratio}`, async ({ page }) => {
      // Far from the origin, where single precision would show.
      const far = 9e7
      const text = 'Sharp text, all the way across the seams '.repeat(40)
      await add(page, [
        box(far, far, {
          width: 3000,
          height: 2000,
          fill: '#103050',
          textColor: 'white',
          text,
          verticalAlign: 'start',
        }),
      ])
      for (const zoom of [0.737, 1.913]) {
        await page.evaluate(
          async (camera) => {
            for (const share of [1.3, 1.1, 1]) {
              rig.mine.editor.view.jumpTo({ ...camera, zoom: camera.zoom * share })
              await rig.nextFrame()
            }
            await rig.stage.whenSharp()
          },
          { x: far + 17.31, y: far - 40.77, zoom },
        )
        const screenshot = (await page.screenshot()).toString('base64')
        expect(await page.evaluate((png) => rig.compareScreenshot(png), screenshot)).toMatchObject({
          wrong: 0,
          flat: 0,
        })
      }
    })
  })
}

test('an idle board draws no frames', async ({ page }) => {
  await add(page, [box(0, 0, { text: 'Still' })])
  await page.evaluate(() => void rig.theirs.pointer('move', [50, 50]))
  await expect(page.locator('[data-cursor]')).toHaveCount(1)
  await page.evaluate(() => rig.stage.whenSharp())
  // What lies around the view is painted after it is sharp.
  const requests = () =>
    page.evaluate(async () => {
      const request = requestAnimationFrame
      let count = 0
      window.requestAnimationFrame = (run) => {
        count++
        return request(run)
      }
      for (let frame = 0; frame < 30; frame++) await new Promise(request)
      window.requestAnimationFrame = request
      return count
    })
  await expect.poll(requests).toBe(0)
})

test('a dragged shape stays under the shapes in front of it', async ({ page }) => {
  await add(page, [box(0, 0), box(300, 0, { fill: 'red' })])
  const colors = await page.evaluate(async () => {
    rig.mine.press('V').trace([[50, 50], [300, 50]]) // prettier-ignore
    await rig.stage.whenSharp()
    return [rig.colorAt(370, 150), rig.colorAt(420, 150)]
  })
  expect(colors).toEqual([PALE_BLUE, PALE_RED])
})

test('a shape that is dragged among see-through ones looks as it will once dropped', async ({ page }) => {
  const glass = { opacity: 0.5, fill: 'red', text: 'Glass' }
  await add(page, [box(260, -30), box(0, 0, { opacity: 0.7, fill: 'green' }), box(300, 20, glass)])
  await page.evaluate(async () => {
    rig.mine.press('V').trace([[50, 50], [300, 50]], { mod: true }) // prettier-ignore
    await rig.stage.whenSharp()
  })
  const dragged = (await page.screenshot()).toString('base64')
  await page.evaluate(() => void rig.mine.pointer('up', [300, 50], { mod: true }))
  expect(await page.evaluate((png) => rig.compareScreenshot(png), dragged)).toMatchObject({
    wrong: 0,
    flat: 0,
  })
})

test('a large selection is moved without painting, and is on screen in every frame as it lands', async ({
  page,
}) => {
  await add(page, [...crowd(3000), box(0, 0)])
  const { paints, colors } = await page.evaluate(async () => {
    rig.mine.press('V', 'Mod+A').trace([[50, 50], [90, 90]], { mod: true }) // prettier-ignore
    await rig.stage.whenSharp()
    const { stroke } = OffscreenCanvasRenderingContext2D.prototype
    let paints = 0
    OffscreenCanvasRenderingContext2D.prototype.stroke = () => paints++
    rig.mine.pointer('move', [150, 130], { mod: true })
    await rig.stage.whenSharp()
    OffscreenCanvasRenderingContext2D.prototype.stroke = stroke
    rig.mine.pointer('up', [150, 130], { mod: true })
    const colors = new Set()
    do {
      await rig.nextFrame()
      colors.add(rig.colorAt(250, 230).join())
    } while (document.querySelector('.layer:nth-child(2) canvas'))
    return { paints, colors: [...colors] }
  })
  expect(paints).toBe(0)
  expect(colors).toEqual([PALE_BLUE.join()])
})

test('a peer’s cursor, name and ink show while they draw, and the ink gives way to their stroke', async ({
  page,
}) => {
  await page.evaluate(() => void rig.theirs.press('P').trace([[0, 0], [100, 50], [200, 100]])) // prettier-ignore
  await expect(page.locator('[data-cursor]')).toHaveText('Ada')
  await expect.poll(() => page.locator('[data-cursor]').boundingBox()).toMatchObject({ x: 300, y: 200 })
  await expect(page.locator('.ink canvas')).toBeVisible()
  await page.evaluate(() => void rig.theirs.pointer('up', [200, 100]))
  await expect(page.locator('.ink')).toHaveCount(0)
  expect(await page.evaluate(() => rig.colorAt(200, 150)[0])).toBeLessThan(100)
})

test('a picture replaces its placeholder, and an SVG’s script does not run', async ({ page }) => {
  const image = (blob) => ({ type: 'image', image: { blob, width: 100, height: 100 } })
  await add(page, [box(0, 0, image('drawing')), box(200, 0, image('damaged'))])
  const [before, after, damaged, ran] = await page.evaluate(async () => {
    const before = rig.colorAt(150, 150)
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">
      <script>top.ran = true</script><rect width="1" height="1" fill="lime"/></svg>`
    rig.deliveries.get('drawing')(new Blob([svg], { type: 'image/svg+xml' }))
    rig.deliveries.get('damaged')(new Blob(['not a picture'], { type: 'image/png' }))
    await rig.stage.whenSharp()
    return [before, rig.colorAt(150, 150), rig.colorAt(350, 150), 'ran' in window]
  })
  expect(before[0]).toBeLessThan(245)
  expect({ after, damaged, ran }).toEqual({ after: [0, 255, 0], damaged: before, ran: false })
})

test('a hatched box that was painted before the code for hatching came is hatched once it has', async ({
  page,
}) => {
  const held = page.waitForRequest(/\.js$/)
  let release
  const released = new Promise((resolve) => (release = resolve))
  await page.route(/\.js$/, (route) => released.then(() => route.fallback()))
  const shades = () =>
    page.evaluate(
      () => new Set(Array.from({ length: 20 }, (_, at) => rig.colorAt(140 + at, 150).join())).size,
    )
  await page.evaluate((hatched) => void rig.add([hatched]), box(0, 0, { fillStyle: 'cross-hatch' }))
  await held
  await page.waitForFunction(() => document.querySelector('.sheet canvas'))
  expect(await shades()).toBe(1)
  release()
  await expect.poll(shades).toBeGreaterThan(2)
})

test('only the font files that the text needs are fetched, and the text is laid out again in them', async ({
  page,
}) => {
  const fetched = []
  page.on('request', (request) => fetched.push(new URL(request.url()).pathname))
  await add(page, [{ type: 'text', font: 'mono', text: 'Привет' }])
  expect(fetched.filter((path) => !path.includes('-latin-4'))).toEqual([
    '/jetbrains-mono-cyrillic-400-normal.woff2',
  ])
  expect(await page.evaluate(() => rig.mine.last.width)).toBeCloseTo(6 * 0.6 * 20, 2)
})
