import { writeFileSync } from 'node:fs'
import { PNG } from 'pngjs'
import { Meter } from '../browser/meter'
import { offerFile, type Profile } from '../browser/profile'
import { counted } from '../tally'
import { type Course, type View } from './course'
import { Gestures, type GestureFigures } from './gestures'
import { assertChanged, assertDrawn } from './picture'
import { meshboard } from './subjects/meshboard'
import type { Subject } from './subjects/subject'

export interface Conditions {
  readonly throttle: number
  readonly steps: number
  readonly weighs: boolean
  readonly views: readonly View[]
  /** Where to save a picture of each view, less the ending. */
  readonly screenshots: string
}

export interface Trial {
  readonly paintedAt: number
  readonly heap?: number
  readonly process?: number
  readonly gestures: Map<string, GestureFigures>
}

/** Has an app store a scene, seen fitted. Gives the address that opens it, and how long a file took to show. */
export async function store(
  profile: Profile,
  subject: Subject,
  url: string,
  course: Course,
): Promise<{ address: string; fileShownIn?: number }> {
  const { page } = await profile.open(url)
  let fileShownIn
  if (course.scene.type === 'everyday') await subject.addThings(page, course.scene)
  else {
    await offerFile(page, profile.file('scene.excalidraw', JSON.stringify(course.scene)))
    await (await Meter.attach(page)).whenQuiet()
    const started = performance.now()
    await subject.openFile(page)
    fileShownIn = performance.now() - started
  }
  await subject.store(page, course.middle, course.zooms.fitted)
  const address = page.url()
  await page.close()
  return { address, fileShownIn }
}

/** Opens a stored board in a new tab, and makes each gesture once in each view. */
export async function trial(
  profile: Profile,
  subject: Subject,
  address: string,
  course: Course,
  { throttle, steps, weighs, views, screenshots }: Conditions,
): Promise<Trial> {
  const { page, paintedAt } = await profile.open(address)
  const meter = await Meter.attach(page)
  const input = new Gestures(subject, meter, steps)
  const zoomOf = (view) => Math.max(course.zooms[view], subject.leastZoom)
  async function checkedPicture(name: string, view: View): Promise<PNG> {
    const shot = await meter.screenshot()
    writeFileSync(`${screenshots}, ${name}.png`, shot)
    const pixels = PNG.sync.read(shot)
    assertDrawn(pixels, course, zoomOf(view))
    return pixels
  }
  // Meshboard says itself when it has painted, so its word is checked at once.
  if (subject === meshboard) await checkedPicture('opened', 'fitted')
  await meter.whenQuiet()
  const memory = weighs && { heap: await meter.heapMegabytes(), process: await profile.processMegabytes() }
  await meter.session.send('Emulation.setCPUThrottlingRate', { rate: throttle })
  const gestures = new Map<string, GestureFigures>()
  // A board no larger than the group leaves a few shapes out of it, and how many goes by the seed.
  const group = course.groupSize > course.boxes.length * 0.8 ? 'nearly all' : counted(course.groupSize)
  let picture: PNG

  async function time(work: string, gesture: () => Promise<GestureFigures>): Promise<void> {
    try {
      gestures.set(work, await gesture())
      const after = await meter.pixels()
      assertChanged(picture, after)
      // Edits are taken back, so that every gesture meets the same board.
      if (/^(Draw|Drag)/.test(work)) await input.press('Control+z', 'Escape')
      else picture = after
    } catch (cause) {
      writeFileSync(`${screenshots}, failed.png`, await meter.screenshot())
      throw new Error(`${subject.name}, ${work}: ${cause.message}`, { cause })
    }
  }

  for (const view of views) {
    if (view === '100 %') {
      await subject.showActualSize(page, course.middle)
      await meter.whenQuiet()
    }
    picture = await checkedPicture(view, view)
    const grip = course.grips[view] * zoomOf(view)
    await time(`Draw, ${view}`, () => input.draw())
    await time(`Drag one, ${view}`, () => input.drag(grip, 1))
    if (course.groupSize > 0) await time(`Drag ${group}, ${view}`, () => input.drag(-grip, course.groupSize))
    await time(`Pan, ${view}`, () => (view === 'fitted' ? input.panToAndFro() : input.panAcross()))
    await time(`Zoom, ${view}`, () => input.zoom(zoomOf(view)))
  }
  await subject.leaveFitted?.(page)
  await page.close()
  return { paintedAt, ...memory, gestures }
}
