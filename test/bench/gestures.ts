import assert from 'node:assert'
import type { Page } from '@playwright/test'
import type { Meter } from './meter'
import type { Subject } from './subjects/subject'

export const SCREEN = { width: 1280, height: 720 }
const MIDDLE = { x: SCREEN.width / 2, y: SCREEN.height / 2 }
/** Clear of every subject's toolbars and messages. */
const CANVAS = { x: 340, y: 140, width: 600, height: 440 }
const CONTROL = 2

export type Figures = Record<string, number>

/** Real input for one page. Each gesture checks that it had its effect. */
export class Gestures {
  constructor(
    private readonly page: Page,
    private readonly subject: Subject,
    private readonly meter: Meter,
    private readonly steps: number,
  ) {}

  /** Out and most of the way back, 24 pixels a frame. */
  pan(): Promise<Figures> {
    return this.changingThePicture(() => this.wheel((share) => (share < 0.6 ? [20, 13] : [-20, -13]), 0))
  }

  /** In and most of the way out again. */
  zoom(): Promise<Figures> {
    return this.changingThePicture(() => this.wheel((share) => [0, share < 0.6 ? -3 : 3], CONTROL))
  }

  async draw(): Promise<Figures> {
    await this.press(this.subject.penKey)
    const count = async () => Object.keys(await this.subject.positions(this.page)).length
    const before = await count()
    const figures = await this.changingShapes(1, () =>
      this.trace((share) => [share * 280 + 25 * Math.sin(share * 30), 70 * Math.sin(share * 19)]),
    )
    assert.equal(await count(), before + 1, 'No stroke was added.')
    await this.press('Control+z', 'v', 'Escape')
    return figures
  }

  /** Drags what is in the middle of the screen, which must move this many shapes. */
  async drag(shapes: number): Promise<Figures> {
    const figures = await this.changingShapes(shapes, () =>
      this.trace((share) => [220 * Math.sin(share * 2.6), 110 * Math.sin(share * 5)]),
    )
    await this.press('Control+z', 'Escape')
    return figures
  }

  async clickMiddle(): Promise<void> {
    await this.page.mouse.click(MIDDLE.x, MIDDLE.y)
    await this.meter.whenQuiet()
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key)
    await this.meter.whenQuiet()
  }

  /** Times a key that must add, move or remove this many shapes. */
  key(key: string, shapes: number): Promise<Figures> {
    return this.changingShapes(shapes, () => this.meter.response(() => this.page.keyboard.press(key)))
  }

  async changingThePicture(gesture: () => Promise<Figures>): Promise<Figures> {
    const before = await this.page.screenshot({ clip: CANVAS })
    const figures = await gesture()
    await this.meter.whenQuiet()
    assert(!before.equals(await this.page.screenshot({ clip: CANVAS })), 'The picture did not change.')
    return figures
  }

  private async changingShapes(expected: number, gesture: () => Promise<Figures>): Promise<Figures> {
    const before = await this.subject.positions(this.page)
    await this.meter.whenQuiet()
    const figures = await gesture()
    await this.meter.whenQuiet()
    const after = await this.subject.positions(this.page)
    const changed = Object.keys({ ...before, ...after }).filter((id) => before[id] !== after[id])
    assert.equal(changed.length, expected, `${changed.length} shapes changed, not ${expected}.`)
    return figures
  }

  private async wheel(deltaAt: (share: number) => number[], modifiers: number): Promise<Figures> {
    await this.page.mouse.move(MIDDLE.x, MIDDLE.y)
    return this.meter.frames(this.steps, (index) => {
      const [deltaX, deltaY] = deltaAt(index / this.steps)
      return { type: 'mouseWheel', ...MIDDLE, deltaX, deltaY, modifiers }
    })
  }

  private async trace(offsetAt: (share: number) => number[]): Promise<Figures> {
    await this.page.mouse.move(MIDDLE.x, MIDDLE.y)
    const pointAt = (share: number) => ({
      x: MIDDLE.x + offsetAt(share)[0],
      y: MIDDLE.y + offsetAt(share)[1],
    })
    const held = { button: 'left', buttons: 1, clickCount: 1 } as const
    await this.meter.session.send('Input.dispatchMouseEvent', { type: 'mousePressed', ...MIDDLE, ...held })
    const during = await this.meter.frames(this.steps, (index) => ({
      type: 'mouseMoved',
      ...pointAt((index + 1) / this.steps),
      ...held,
    }))
    const release = () =>
      this.meter.session.send('Input.dispatchMouseEvent', {
        type: 'mouseReleased',
        ...pointAt(1),
        ...held,
        buttons: 0,
      })
    return { ...during, ...(await this.meter.response(release)) }
  }
}
