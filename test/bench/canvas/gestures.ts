import assert from 'node:assert'
import type { Meter } from '../browser/meter'
import { SCREEN } from '../browser/profile'
import type { Subject } from './subjects/subject'

const MIDDLE = { x: SCREEN.width / 2, y: SCREEN.height / 2 }
const CONTROL = 2
/** Where a drag ends, in pixels from its start. */
const DRAG_END = 30
/** 2,000 pixels in all. */
const PAN = [1920, 560]
const LEAD_IN_STEPS = 10
const ZOOM_GROWTH = 0.03

export interface GestureFigures {
  /** Milliseconds of main thread a frame. */
  readonly cost: number
  /** The 95th percentile of the time between frames. */
  readonly p95: number
  /** The longest task once it has ended. */
  readonly stall: number
  /** How long the app went on drawing. */
  readonly sharp: number
}

/** Real input for one page. Gestures that change shapes check how many did. */
export class Gestures {
  /** Strokes and drags are taken back, so each starts from these positions. */
  private resting?: Awaited<ReturnType<Subject['positions']>>

  constructor(
    private readonly subject: Subject,
    private readonly meter: Meter,
    private readonly steps: number,
  ) {}

  /** Straight through the middle, so that it leaves whatever was painted ahead. */
  async panAcross(): Promise<GestureFigures> {
    await this.wheel(() => this.panStep(-0.5 * (this.steps / LEAD_IN_STEPS)), 0, LEAD_IN_STEPS)
    return this.wheel(() => this.panStep(1), 0)
  }

  /** As far, but from side to side, for a board that fits on the screen. */
  panToAndFro(): Promise<GestureFigures> {
    return this.wheel((share) => this.panStep(share < 0.2 || share >= 0.6 ? 1 : -1), 0)
  }

  /**
   * In, out and a little in again, by the same share a frame in every app. A busy Excalidraw loses steps, and
   * could otherwise end at its least zoom, where it began.
   */
  zoom(from: number): Promise<GestureFigures> {
    let zoom = from
    return this.wheel((share) => {
      const growth = share < 0.375 || share >= 0.825 ? ZOOM_GROWTH : -ZOOM_GROWTH
      const delta = this.subject.wheelToZoom(zoom, growth)
      zoom *= 1 + growth
      return [0, delta]
    }, CONTROL)
  }

  async draw(): Promise<GestureFigures> {
    await this.meter.page.keyboard.press(this.subject.penKey)
    const figures = await this.changing(1, () =>
      this.trace((share) => [share * 400 - 200 + 25 * Math.sin(share * 30), 50 * Math.sin(share * 19) - 150]),
    )
    await this.meter.page.keyboard.press('v')
    return figures
  }

  /** Drags what is at some pixels right of the middle round a loop, which must move this many shapes. */
  drag(from: number, shapes: number): Promise<GestureFigures> {
    return this.changing(shapes, () =>
      this.trace((share) => [
        from + 120 * Math.sin(share * 2 * Math.PI),
        70 * (1 - Math.cos(share * 2 * Math.PI)) + share * DRAG_END,
      ]),
    )
  }

  /** Rubs to and fro down the screen with Meshboard's eraser, which must cut a lone stroke into pieces. */
  async cutAcross(): Promise<GestureFigures> {
    const { page } = this.meter
    await this.press('e', 'Shift+E')
    const figures = await this.trace((share) => [150 * Math.sin(share * 12), share * 560 - 280])
    const pieces = await page.evaluate(() => window.meshboard.shapes().length)
    assert(pieces > 2, `The stroke is in ${pieces} pieces.`)
    await this.press('Shift+E', 'v')
    return figures
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.meter.page.keyboard.press(key)
    await this.meter.whenQuiet()
  }

  private async changing(expected: number, gesture: () => Promise<GestureFigures>): Promise<GestureFigures> {
    const { page } = this.meter
    const before = (this.resting ??= await this.subject.positions(page))
    const figures = await gesture()
    const after = await this.subject.positions(page)
    const changed = await page.evaluate(
      ([old, now]) =>
        // An everyday board's arrows follow the box that they are tied to.
        [...new Set([...old.keys(), ...now.keys()])].filter(
          (id) => old.get(id) !== now.get(id) && !id.includes('tied '),
        ).length,
      [before, after],
    )
    await after.dispose()
    assert.equal(changed, expected, `${changed} shapes changed, not ${expected}.`)
    return figures
  }

  private async ending(end: () => Promise<unknown>) {
    const stall = await this.meter.longestTask(end)
    return { stall, sharp: await this.meter.page.evaluate(() => window.probe.drawingAfterInput()) }
  }

  private panStep(times: number): number[] {
    return PAN.map((length) => (length * times) / this.steps)
  }

  private async wheel(
    deltaAt: (share: number) => number[],
    modifiers: number,
    steps = this.steps,
  ): Promise<GestureFigures> {
    await this.meter.page.mouse.move(MIDDLE.x, MIDDLE.y)
    const during = await this.meter.frames(steps, (index) => {
      const [deltaX, deltaY] = deltaAt(index / steps)
      return { type: 'mouseWheel', ...MIDDLE, deltaX, deltaY, modifiers }
    })
    return { ...during, ...(await this.ending(async () => {})) }
  }

  private async trace(offsetAt: (share: number) => number[]): Promise<GestureFigures> {
    const { page, session } = this.meter
    const pointAt = (share: number) => ({
      x: MIDDLE.x + offsetAt(share)[0],
      y: MIDDLE.y + offsetAt(share)[1],
    })
    const held = { button: 'left', buttons: 1, clickCount: 1 } as const
    await page.mouse.move(pointAt(0).x, pointAt(0).y)
    await page.evaluate(() => window.probe.sinceInput())
    await session.send('Input.dispatchMouseEvent', { type: 'mousePressed', ...pointAt(0), ...held })
    const during = await this.meter.frames(this.steps, (index) => ({
      type: 'mouseMoved',
      ...pointAt((index + 1) / this.steps),
      ...held,
    }))
    const release = { type: 'mouseReleased', ...pointAt(1), ...held, buttons: 0 } as const
    return { ...during, ...(await this.ending(() => session.send('Input.dispatchMouseEvent', release))) }
  }
}
