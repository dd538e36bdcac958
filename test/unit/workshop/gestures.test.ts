import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { keepScreenAwake } from '../../../app/ui/kiosk/wake-lock'
import { prepareChime } from '../../../app/ui/presenting/chime'

/** A page that, as in Safari, grants things only while a gesture is being handled. */
function safari() {
  const page = Object.assign(new EventTarget(), { isInGesture: false, tones: 0, locks: [] })
  vi.stubGlobal('addEventListener', page.addEventListener.bind(page))
  vi.stubGlobal('document', new EventTarget())
  async function request() {
    if (!page.isInGesture) throw new Error('Not allowed')
    page.locks.push({ released: false })
    return page.locks.at(-1)
  }
  vi.stubGlobal('navigator', { vendor: 'Apple Computer, Inc.', wakeLock: { request } })
  vi.stubGlobal(
    'AudioContext',
    class {
      currentTime = 0
      waiting = []
      resume() {
        this.isAllowed ||= page.isInGesture
        const started = new Promise((resolve) => this.waiting.push(resolve))
        if (this.isAllowed) for (const resolve of this.waiting) resolve()
        return started
      }
      suspend() {}
    },
  )
  class Node {
    gain = { setValueAtTime: () => ({ exponentialRampToValueAtTime() {} }) }
    connect = (next) => next
    start = () => page.tones++
    stop() {}
  }
  for (const name of ['OscillatorNode', 'GainNode']) vi.stubGlobal(name, Node)
  page.tap = () => {
    page.isInGesture = true
    page.dispatchEvent(new Event('touchend'))
    page.isInGesture = false
    return vi.advanceTimersByTimeAsync(0)
  }
  return page
}

beforeEach(() => void vi.useFakeTimers())
afterEach(() => {
  vi.useRealTimers()
  vi.unstubAllGlobals()
  vi.restoreAllMocks()
})

test('the timer chimes on a phone that was last touched minutes ago', async () => {
  const page = safari()
  const chime = prepareChime(() => true)
  await page.tap()
  await vi.advanceTimersByTimeAsync(300_000)
  await chime()
  expect(page.tones).toBe(2)
})

test('a chime that could not sound does not come at the next touch', async () => {
  const page = safari()
  const chiming = prepareChime(() => true)()
  await vi.advanceTimersByTimeAsync(60_000)
  await page.tap()
  await chiming
  expect(page.tones).toBe(0)
})

test('a kiosk that was refused the wake lock takes it at a touch, and again only once it is lost', async () => {
  const page = safari()
  vi.spyOn(console, 'warn').mockImplementation(() => {})
  keepScreenAwake()
  await page.tap()
  await page.tap()
  expect(page.locks).toHaveLength(1)
  page.locks[0].released = true
  await page.tap()
  expect(page.locks).toHaveLength(2)
})
