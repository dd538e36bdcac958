import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { digestOf, draw, linksOf, shapeCountOf, shapesOf } from './support/board'
import { storedPictures, twoTone } from './support/files'
import { expect, test as base } from './support/fixtures'
import { proxyTo } from './support/only-proxy'
import { ESCAPE, hasWebKit, WebKit } from './support/webkit'
import { agree, chooseInWorkshop, press } from './support/workshop'

const DIALOG = '//*[@role="dialog"]'

const test = base.extend<{ webkit: WebKit }>({
  async webkit({ server }, use, result) {
    const [proxy, webkit] = [await proxyTo(server), new WebKit()]
    try {
      await webkit.start(proxy.address)
      await use(webkit)
      if (result.status === 'failed')
        writeFileSync(result.outputPath('webkit.png'), await webkit.screenshot())
    } finally {
      await webkit.stop()
      proxy.close()
    }
    expect(proxy.refused).toEqual([])
  },
})

test.skip(
  !hasWebKit,
  'WebKitGTK is not installed. Install webkit2gtk-driver and xvfb, or set WEBKIT_DRIVER_PATH.',
)

test('WebKit joins, draws, types, votes, imports and reloads, in one room with Chromium', async ({
  webkit,
  newPerson,
}) => {
  const shapes = () => webkit.evaluate(() => window.meshboard.ready.then(window.meshboard.shapes))
  const digest = () => webkit.evaluate(() => window.meshboard.ready.then(window.meshboard.digest))
  const faults = () => webkit.evaluate(() => window.faults)
  const opened = () =>
    webkit.evaluate(() => {
      window.faults = []
      // This one is no exception: a browser reports it when it puts a resize off until the next frame.
      const isNotice = (message) => message.startsWith('ResizeObserver loop completed')
      addEventListener('error', ({ message }) => isNotice(message) || window.faults.push(message))
      addEventListener('unhandledrejection', ({ reason }) => window.faults.push(String(reason)))
      addEventListener('securitypolicyviolation', ({ blockedURI }) => window.faults.push(blockedURI))
      return window.meshboard.ready.then(() => null)
    })
  const host = await newPerson('./', { reducedMotion: 'reduce' })
  await draw(host, 'r', [500, 300], [600, 380])

  await test.step('join', async () => {
    await webkit.goto((await linksOf(host)).edit!)
    await opened()
    await expect.poll(shapes).toMatchObject([{ type: 'rectangle' }])
  })

  await test.step('draw and type', async () => {
    await webkit.type('p')
    await webkit.drag([400, 600], [450, 660], [520, 600], [600, 680])
    await webkit.type('n')
    await webkit.drag([950, 300])
    await webkit.find('//*[@role="textbox"][@contenteditable]')
    await webkit.type(`Good idea${ESCAPE}${ESCAPE}`)
    await expect
      .poll(() => shapesOf(host))
      .toMatchObject([{ type: 'rectangle' }, { type: 'pen' }, { type: 'note', text: 'Good idea' }])
  })

  await test.step('vote', async () => {
    await chooseInWorkshop(host, 'Start a vote…')
    await press(host, 'Start')
    await webkit.press('Vote')
    await webkit.press('Put a dot on “Good idea”', DIALOG)
    await expect(host.getByText('1 person has voted')).toBeVisible()
    await webkit.type(ESCAPE)
    await press(host, 'End the vote')
    await agree(host, 'End the vote')
    await webkit.press('See the results')
    await webkit.find('//aside[contains(., "1. Good idea") and contains(., "1 vote")]')
    await webkit.type(ESCAPE)
  })

  await test.step('each sees the other', async () => {
    await expect.poll(() => webkit.evaluate(() => window.meshboard.status().peers)).toHaveLength(1)
    await webkit.find('//*[contains(text(), "Saved on 2 devices")]')
    await expect(host.getByText('Saved on 2 devices')).toBeVisible()
  })

  await test.step('import', async () => {
    const files = {
      'photo.png': await twoTone(host, 200, 100, 'image/png'),
      'sketch.excalidraw': JSON.stringify({
        type: 'excalidraw',
        elements: [{ id: 'a', type: 'ellipse', x: 0, y: 0, width: 80, height: 60 }],
      }),
    }
    for (const [name, content] of Object.entries(files)) {
      const count = await shapeCountOf(host)
      writeFileSync(join(webkit.folder, name), content)
      await webkit.press('Menu')
      await webkit.choose('Import into this board…', join(webkit.folder, name))
      await expect.poll(() => shapeCountOf(host)).toBe(count + 1)
    }
    await expect.poll(() => storedPictures(host).catch(() => [])).toHaveLength(1)
  })

  await test.step('reload, with nobody else to get the board from', async () => {
    const shared = await digestOf(host)
    await expect.poll(digest).toBe(shared)
    await host.close()
    await expect.poll(() => webkit.evaluate(() => window.meshboard.status().saved)).toBe(true)
    expect(await faults()).toEqual([])
    await webkit.reload()
    await opened()
    expect(await digest()).toBe(shared)
    expect(await shapes()).toHaveLength(5)
    expect(await faults()).toEqual([])
  })
})
