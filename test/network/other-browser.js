import { spawn } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { launch } from 'puppeteer-core'

// Runs on one of the lab's machines, since a driver reaches its browser over loopback.
// It opens a link, draws a stroke once it has the board, and keeps printing how things stand.

const [name, executablePath, link] = process.argv.slice(2)
const STROKE = [[400, 500], [450, 560], [520, 500], [600, 580]] // prettier-ignore

async function firefox() {
  const page = await (await launch({ browser: 'firefox', executablePath })).newPage()
  await page.goto(link)
  return {
    evaluate: (run) => page.evaluate(run),
    async draw() {
      await page.keyboard.press('p')
      await page.mouse.move(...STROKE[0])
      await page.mouse.down()
      for (const point of STROKE) await page.mouse.move(...point)
      await page.mouse.up()
    },
  }
}

async function webkit() {
  spawn(executablePath, ['--port=9515'], { stdio: 'inherit' })
  async function post(path, body) {
    const reply = await fetch(`http://127.0.0.1:9515/${path}`, { method: 'POST', body: JSON.stringify(body) })
    const { value } = await reply.json()
    if (!reply.ok) throw new Error(JSON.stringify(value))
    return value
  }
  while (!(await fetch('http://127.0.0.1:9515/status').catch(() => null))) await sleep(100)
  const session = `session/${(await post('session', { capabilities: {} })).sessionId}`
  await post(`${session}/url`, { url: link })
  const act = (type, actions) => post(`${session}/actions`, { actions: [{ type, id: type, actions }] })
  return {
    evaluate: (run) => post(`${session}/execute/sync`, { script: `return (${run})()`, args: [] }),
    async draw() {
      await act(
        'key',
        ['keyDown', 'keyUp'].map((type) => ({ type, value: 'p' })),
      )
      const [start, ...moves] = STROKE.map(([x, y]) => ({ type: 'pointerMove', x, y: y - 200 }))
      await act('pointer', [
        start,
        { type: 'pointerDown', button: 0 },
        ...moves,
        { type: 'pointerUp', button: 0 },
      ])
    },
  }
}

const browser = await { firefox, webkit }[name]()
for (let hasDrawn = false; ; await sleep(200)) {
  const seen = await browser.evaluate(async () => {
    const { meshboard } = window
    if (!meshboard) return null
    await meshboard.ready
    const hasWebRtc = 'RTCPeerConnection' in window
    return { ...meshboard.status(), digest: meshboard.digest(), shapes: meshboard.shapeCount(), hasWebRtc }
  })
  console.log(JSON.stringify(seen))
  if (hasDrawn || seen?.state !== 'SYNCED') continue
  await browser.draw()
  hasDrawn = true
}
