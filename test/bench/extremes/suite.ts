import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Meter } from '../browser/meter'
import { Profile } from '../browser/profile'
import { Gestures, type GestureFigures } from '../canvas/gestures'
import { assertChanged } from '../canvas/picture'
import { meshboard } from '../canvas/subjects/meshboard'
import type { Suite } from '../suite'
import { counted, Tally } from '../tally'
import { hatchedBoxes, hub, longStroke, stackedNotes } from './boards'

/** One frame at 60 Hz, in whole milliseconds. */
const ONE_FRAME = 17
const SHARP_MILLISECONDS = 500
/** Longer than Meshboard waits before it sharpens a view. */
const REST_MILLISECONDS = 150

interface Extreme {
  readonly work: string
  readonly shapes: object[]
  /** Without one, what is timed is painting the board. */
  readonly gesture?: (input: Gestures) => Promise<GestureFigures>
}

function extremesOf(share: number): Extreme[] {
  const [points, notes] = [50_000 * share, 5000 * share]
  return [
    {
      work: `Erase across a stroke of ${counted(points)} points`,
      shapes: longStroke(points),
      gesture: (input) => input.cutAcross(),
    },
    { work: 'Drag a box with 20 elbow arrows', shapes: hub(20), gesture: (input) => input.drag(0, 1) },
    { work: 'Paint ten cross-hatched boxes that fill the screen', shapes: hatchedBoxes(10, 1) },
    { work: 'Paint ten cross-hatched boxes, each five screens wide', shapes: hatchedBoxes(10, 6) },
    { work: `Paint ${counted(notes)} notes on one spot`, shapes: stackedNotes(notes, 0, 1) },
    { work: `Paint ${counted(notes)} notes in a heap`, shapes: stackedNotes(notes, 150, 1) },
  ]
}

/** A new board with some shapes, at rest in the middle of the screen at 100 %. */
async function open(profile: Profile, url: string, shapes: object[]): Promise<Meter> {
  const { page } = await profile.open(url)
  const meter = await Meter.attach(page)
  const asText = (_: string, value: unknown) => (value instanceof Uint8Array ? [...value] : value)
  await page.evaluate(
    (text) =>
      void window.meshboard.add(JSON.parse(text, (key, it) => (key === 'ink' ? new Uint8Array(it) : it))),
    JSON.stringify(shapes, asText),
  )
  await page.keyboard.press('v')
  await meshboard.showActualSize(page, { x: 0, y: 0 })
  await page.waitForFunction(() => window.meshboard.status().saved)
  await drawingTime(meter)
  return meter
}

/** Waits until the app has stopped drawing, and gives the milliseconds from the last input until then. */
function drawingTime({ page }: Meter): Promise<number> {
  return page.evaluate(async (rest) => {
    for (let before; ;) {
      await new Promise((resolve) => setTimeout(resolve, rest))
      await window.probe.afterPaint()
      if (before === (before = window.probe.drawingAfterInput())) return before
    }
  }, REST_MILLISECONDS)
}

/** One small step of zoom, after which all must be painted again: the view, and then what lies around it. */
async function repaint(meter: Meter): Promise<{ busy: number; sharp: number }> {
  const before = await meter.busyMilliseconds()
  await meter.frames(1, () => ({ type: 'mouseWheel', x: 640, y: 360, deltaX: 0, deltaY: -2, modifiers: 2 }))
  const sharp = await drawingTime(meter)
  return { busy: (await meter.busyMilliseconds()) - before, sharp }
}

export const suite: Suite = {
  title: 'Extreme boards',
  async measure(plan) {
    const tally = new Tally()
    const { url, stop } = await meshboard.start()

    async function measureOne(profile: Profile, { work, shapes, gesture }: Extreme): Promise<void> {
      const note = (unit: string, value: number, atMost?: number) =>
        tally.add({ work, unit, targets: atMost ? [{ atMost }] : [] }, value)
      const meter = await open(profile, url, shapes)
      for (let run = 0; run < plan.runs; run++) {
        const input = new Gestures(meshboard, meter, plan.isSmoke ? 12 : 120)
        const before = await meter.pixels()
        if (gesture) {
          const { cost, p95, stall } = await gesture(input)
          note('ms of main thread a frame', cost, ONE_FRAME)
          note('ms, p95 frame', p95, ONE_FRAME)
          note('ms, stall after', stall, 50)
        } else {
          const { busy, sharp } = await repaint(meter)
          note('ms of main thread', busy)
          note('ms to sharp', sharp, SHARP_MILLISECONDS)
        }
        await drawingTime(meter)
        assertChanged(before, await meter.pixels())
        writeFileSync(join(plan.folder, `${work}.png`), await meter.screenshot())
        if (gesture) await input.press('Control+z', 'Escape')
      }
      await meter.page.close()
    }

    try {
      await Profile.use(1, async (profile) => {
        for (const extreme of extremesOf(plan.isSmoke ? 0.1 : 1).filter(({ work }) => plan.includes(work))) {
          plan.progress(extreme.work)
          await measureOne(profile, extreme)
        }
      })
    } finally {
      await stop()
    }
    return tally.rows
  },
}
