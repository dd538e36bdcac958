import { Meter } from '../browser/meter'
import type { Profile } from '../browser/profile'

/** The main-thread time of a frame on a page that only moves one element after the pointer. No app can use less. */
export async function frameFloor(profile: Profile, steps: number): Promise<number> {
  const page = await profile.context.newPage()
  await page.goto('data:text/html,<div style="width:99px;height:99px;background:red;will-change:transform">')
  await page.evaluate(() => {
    const { style } = document.querySelector('div')
    addEventListener('pointermove', ({ x, y }) =>
      requestAnimationFrame(() => (style.transform = `translate(${x}px,${y}px)`)),
    )
  })
  const meter = await Meter.attach(page)
  await meter.whenQuiet()
  const { cost } = await meter.frames(steps, (index) => ({ type: 'mouseMoved', x: 100 + 5 * index, y: 300 }))
  await page.close()
  return cost
}
