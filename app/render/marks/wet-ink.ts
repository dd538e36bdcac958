import type { LiveInk } from '../../core/board/activity'
import type { Theme } from '../../core/board/palette'
import { appendSvg } from '../elements'
import type { Viewport } from '../viewport'
import { WetStroke } from './wet-stroke'

/** Everyone's strokes that are not in the tiles yet. */
export class WetInk {
  private readonly group: SVGGElement
  private readonly strokes = new Map<string, WetStroke>()

  constructor(parent: SVGElement) {
    this.group = appendSvg(parent, 'g')
  }

  show(inks: readonly LiveInk[], viewport: Viewport, theme: Theme): void {
    for (const [id, stroke] of this.strokes) {
      if (inks.some((ink) => ink.id === id)) continue
      stroke.remove()
      this.strokes.delete(id)
    }
    for (const ink of inks) {
      const stroke = this.strokes.get(ink.id) ?? new WetStroke(this.group)
      this.strokes.set(ink.id, stroke)
      stroke.show(ink, viewport, theme)
    }
  }
}
