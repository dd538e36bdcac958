import { setTimeout as sleep } from 'node:timers/promises'
import { launch } from 'puppeteer-core'

// Runs on one of the lab's machines, since a driver reaches its browser over loopback.
// It opens a link, draws a stroke once it has the board, and keeps printing how things stand.

const [executablePath, link] = process.argv.slice(2)
const STROKE = [[400, 300], [450, 360], [520, 300], [600, 380]] // prettier-ignore

const page = await (await launch({ browser: 'firefox', executablePath })).newPage()
await page.goto(link)
for (let hasDrawn = false; ; await sleep(200)) {
  const seen = await page.evaluate(async () => {
    const { meshboard } = window
    if (!meshboard) return null
    await meshboard.ready
    return { ...meshboard.status(), digest: meshboard.digest(), shapes: meshboard.shapeCount() }
  })
  console.log(JSON.stringify(seen))
  if (hasDrawn || seen?.state !== 'SYNCED') continue
  await page.keyboard.press('p')
  await page.mouse.move(...STROKE[0])
  await page.mouse.down()
  for (const point of STROKE) await page.mouse.move(...point)
  await page.mouse.up()
  hasDrawn = true
}
