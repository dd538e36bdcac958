import type { Page } from '@playwright/test'
import { expectPeers, expectSaved, linksOf, openBoard, statusOf } from './support/board'
import { expect, test } from './support/fixtures'
import { goHome } from './support/menu'

/** Adds a red picture with enough noise in it to take many pieces, and gives its size in bytes. */
function addPicture(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const pixels = new ImageData(500, 400)
    const noise = () => Math.random() * 60
    for (let at = 0; at < pixels.data.length; at += 4) pixels.data.set([255, noise(), noise(), 255], at)
    const canvas = new OffscreenCanvas(pixels.width, pixels.height)
    canvas.getContext('2d')!.putImageData(pixels, 0, 0)
    const png = await canvas.convertToBlob()
    await window.meshboard.importFile(new File([png], 'red.png', { type: png.type }))
    return png.size
  })
}

async function expectPictureOnScreen(page: Page): Promise<void> {
  const { width, height } = page.viewportSize()!
  const isRedInTheMiddle = async () => {
    await page.evaluate(() => window.meshboard.zoomToFit())
    const shot = await page.screenshot({ clip: { x: width / 2, y: height / 2, width: 1, height: 1 } })
    return page.evaluate(
      async (bytes) => {
        const context = new OffscreenCanvas(1, 1).getContext('2d')!
        context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0)
        const [red, green] = context.getImageData(0, 0, 1, 1).data
        return red! > 200 && green! < 90
      },
      [...shot],
    )
  }
  await expect.poll(isRedInTheMiddle).toBe(true)
}

test('a picture goes from peer to peer, and a viewer hands it on after its author has left', async ({
  newPerson,
  server,
}) => {
  const author = await newPerson()
  const links = await linksOf(author)
  const viewer = await newPerson(links.view)
  for (const page of [author, viewer]) await expectPeers(page, 'direct')
  const relayed = await server.metric('meshboard_relay_bytes_total')

  await addPicture(author)

  await expectPictureOnScreen(viewer)
  expect(await server.metric('meshboard_relay_bytes_total')).toBe(relayed)
  await expectSaved(viewer)
  await author.close()
  await viewer.reload()
  await expectPictureOnScreen(await newPerson(links.edit))
})

test('a missing picture says why, and neither the board nor a backup passes as whole', async ({ page }) => {
  await page.addInitScript(() => {
    for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
      const { fillText } = prototype
      prototype.fillText = function (...given) {
        document.documentElement.dataset.painted += ` ${given[0]}`
        fillText.apply(this, given)
      }
    }
  })
  await openBoard(page)
  await page.evaluate(() => {
    const size = { width: 300, height: 200 }
    window.meshboard.add([{ type: 'image', x: 400, y: 200, ...size, image: { blob: 'elsewhere', ...size } }])
  })

  await expect(page.locator('html')).toHaveAttribute('data-painted', /This picture is not on this/)
  await expect(page.getByRole('button', { name: '1 picture missing' })).toBeVisible()
  expect((await statusOf(page)).saved).toBe(false)
  await goHome(page)
  await page.getByRole('button', { name: 'Back up everything' }).click()
  await expect(page.getByRole('alert')).toContainText('The backup lacks 1 picture')
})

test.describe('through the relay', () => {
  // With nothing held, the picture has to come from its author.
  test.use({ serverFlags: '--relay always --linger-minutes 0' })

  test('a picture goes on from where the connection dropped', async ({ newPerson, page, server }) => {
    const author = await newPerson()
    const size = await addPicture(author)
    let [received, sockets] = [0, 0]
    await page.routeWebSocket(/rooms/, (socket) => {
      const isFirst = ++sockets === 1
      socket.connectToServer().onMessage((message) => {
        if (isFirst && received > size * 0.6) return void socket.close()
        received += message.length
        socket.send(message)
      })
    })

    await expectPictureOnScreen(await openBoard(page, (await linksOf(author)).edit))

    expect(sockets).toBe(2)
    expect(received).toBeLessThan(size * 1.2)
    expect(await server.metric('meshboard_relay_bytes_total')).toBeGreaterThan(size)
  })
})
