import { openBoard, shapeCountOf, shapesOf } from './support/board'
import { expect, test } from './support/fixtures'

test.use({ viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true })

async function handsOn(page) {
  const input = await page.context().newCDPSession(page)
  return {
    touch: (type, ...points) =>
      input.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: points.map(([x, y], id) => ({ x, y, id })),
      }),
    pen: (type, x, y) =>
      input.send('Input.dispatchMouseEvent', {
        type,
        x,
        y,
        pointerType: 'pen',
        button: 'left',
        buttons: type === 'mouseReleased' ? 0 : 1,
        force: 0.7,
      }),
  }
}

test('a pinch zooms and leaves no mark, and one finger then draws', async ({ page }) => {
  const { touch } = await handsOn(await openBoard(page))
  await touch('touchStart', [150, 300])
  await touch('touchStart', [150, 300], [250, 300])
  await touch('touchMove', [100, 300], [300, 300])
  await touch('touchEnd')
  await touch('touchStart', [100, 400])
  await touch('touchMove', [300, 410])
  await touch('touchEnd')
  await expect.poll(() => shapesOf(page)).toMatchObject([{ width: expect.closeTo(100, 0) }])
})

test('50 quick pen strokes stay 50 with a palm on the screen', async ({ page }) => {
  const { touch, pen } = await handsOn(await openBoard(page))
  const strokes = Array.from({ length: 50 }, (_, stroke) => [40 + stroke * 6, 300])
  await Promise.all(
    strokes.flatMap(([x, y]) => [
      pen('mousePressed', x, y),
      pen('mouseMoved', x + 2, y + 5),
      pen('mouseReleased', x + 2, y + 5),
    ]),
  )
  await touch('touchStart', [300, 500])
  await touch('touchMove', [320, 540])
  await touch('touchEnd')
  expect(await shapeCountOf(page)).toBe(50)
})

test('quick Pencil strokes are kept from Scribble, which may still write in a note', async ({ page }) => {
  await openBoard(page)
  // As on iPadOS: once a stroke's touchstart has been let through, Scribble takes those that follow it closely.
  await page.getByRole('application').evaluate((canvas) => {
    for (let stroke = 0; stroke < 5; stroke++) {
      const point = (type: string, clientY: number, buttons = 1) =>
        canvas.dispatchEvent(
          new PointerEvent(type, {
            pointerId: 10 + stroke,
            pointerType: 'pen',
            clientX: 100 + 20 * stroke,
            clientY,
            buttons,
          }),
        )
      const touch = (type: string) => canvas.dispatchEvent(new TouchEvent(type, { cancelable: true }))
      point('pointerdown', 300)
      const isLeftToScribble = touch('touchstart')
      point('pointermove', 330)
      point('pointerup', 330, 0)
      touch('touchend')
      if (isLeftToScribble) return
    }
  })
  expect(await shapeCountOf(page)).toBe(5)

  await page.keyboard.press('n')
  await page.mouse.click(200, 500)
  const isLeftToScribble = await page
    .getByRole('textbox', { name: 'Text', exact: true })
    .evaluate((field) =>
      field.dispatchEvent(new TouchEvent('touchstart', { bubbles: true, cancelable: true })),
    )
  expect(isLeftToScribble).toBe(true)
})

test('a long press opens the menu, all of it on screen', async ({ page }) => {
  const { touch } = await handsOn(await openBoard(page))
  await page.keyboard.press('v')
  await touch('touchStart', [200, 400])
  await expect(page.getByRole('menu')).toBeVisible()
  await touch('touchEnd')
  await expect(page.getByRole('menu')).toBeInViewport({ ratio: 1 })
  expect(await shapeCountOf(page)).toBe(0)
})

test('the board moves so that the on-screen keyboard does not cover what is typed', async ({ page }) => {
  await openBoard(page)
  await page.keyboard.press('n')
  await page.touchscreen.tap(200, 560)
  const field = page.getByRole('textbox', { name: 'Text', exact: true })
  await expect(field).toBeFocused()
  // A headless browser has no such keyboard, so the room that one takes is taken from the window.
  await page.setViewportSize({ width: 390, height: 420 })
  await page.keyboard.type('hello')
  await expect(field).toBeInViewport({ ratio: 1 })
})
