import type { Browser } from '@playwright/test'
import { expectOneBoard, expectPeers, linksOf, openBoard } from '../../browser/support/board'
import { obstruct } from '../../browser/support/networks'
import { median } from '../tally'

const NOTE_PEN = `
  window.moves = []
  addEventListener('pointermove', ({ buttons, x, timeStamp }) => buttons && moves.push([x, performance.timeOrigin + timeStamp]), true)`

// A peer's cursor is at the tip of its ink, in the same frame. A message is handled once that frame's work is done.
const NOTE_INK = `
  window.inked = []
  const { port1, port2 } = new MessageChannel()
  port1.onmessage = ({ data: x }) => inked.push([x, performance.timeOrigin + performance.now()])
  const { clearRect } = CanvasRenderingContext2D.prototype
  CanvasRenderingContext2D.prototype.clearRect = function (...area) {
    clearRect.apply(this, area)
    if (this.canvas.closest('.ink'))
      queueMicrotask(() => port2.postMessage(new DOMMatrix(document.querySelector('[data-cursor]').style.transform).e))
  }`

/** For each stroke, the median time from a real pointer event to the end of the frame that inks it for a peer. */
export async function penToInk(browser: Browser, url: string, path: 'direct' | 'relay', strokes: number) {
  const [ana, ben] = [await browser.newPage(), await browser.newPage()]
  if (path === 'relay') await obstruct(ben.context(), 'no WebRTC')
  await openBoard(ben, (await linksOf(await openBoard(ana, `${url}new`))).edit)
  for (const page of [ana, ben]) await expectPeers(page, path)
  await ana.keyboard.press('p')
  await ana.mouse.move(300, 150)
  await ben.waitForSelector('[data-cursor]', { state: 'attached' })
  await ana.evaluate(NOTE_PEN)
  await ben.evaluate(NOTE_INK)
  const times: number[] = []
  while (times.length < strokes) {
    const y = 200 + 40 * (times.length % 10)
    await ana.mouse.move(300, y)
    await ana.mouse.down()
    for (let step = 1; step <= 45; step++) await ana.mouse.move(300 + step * 12, y + 30 * Math.sin(step / 2))
    await ben.waitForFunction(() => window.inked.at(-1)?.[0] > 839)
    await ana.mouse.up()
    await expectOneBoard([ana, ben], times.length + 1)
    const [moves, inked] = [await ana.evaluate('moves.splice(0)'), await ben.evaluate('inked.splice(0)')]
    times.push(median(moves.map(([x, at]) => inked.find(([reached]) => reached > x - 1)[1] - at)))
  }
  await Promise.all([ana.close(), ben.close()])
  return times
}
