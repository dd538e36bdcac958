import type { LiveInk } from '../../core/board/activity'
import type { Board } from '../../core/board/board'
import { unionOf } from '../../core/board/geometry/bounds'
import { kindOf } from '../../core/board/kinds'
import type { Theme } from '../../core/board/palette'
import type { ShapeChange } from '../../core/board/shape-index'
import { appendDiv } from '../elements'
import type { Viewport } from '../viewport'
import { WetStroke } from './wet-stroke'

/** Everyone's strokes that are not in the tiles yet. */
export class WetInk {
  private readonly element: HTMLElement
  private readonly strokes = new Map<string, WetStroke>()

  constructor(
    parent: HTMLElement,
    private readonly board: Pick<Board, 'preview' | 'search'>,
  ) {
    this.element = appendDiv(parent, 'layer')
  }

  noteChanges(changes: readonly ShapeChange[]): void {
    if (this.strokes.size === 0) return
    const covers = changes
      .flatMap(({ before, after }) => [before ?? [], after ?? []].flat())
      .filter((shape) => kindOf(shape).cover)
    const area = unionOf(covers)
    if (area) for (const stroke of this.strokes.values()) stroke.invalidate(area)
  }

  show(inks: readonly LiveInk[], viewport: Viewport, theme: Theme): void {
    for (const [id, stroke] of this.strokes) {
      if (inks.some((ink) => ink.id === id)) continue
      stroke.remove()
      this.strokes.delete(id)
    }
    for (const ink of inks) {
      const stroke = this.strokes.get(ink.id) ?? new WetStroke(this.element, this.board, ink)
      this.strokes.set(ink.id, stroke)
      stroke.show(ink, viewport, theme)
    }
  }
}
