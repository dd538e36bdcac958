import type { Shape } from '../board/shape'

/** What a script is told of a shape. */
export interface ShapeSummary extends Pick<Shape, 'id' | 'type' | 'x' | 'y' | 'width' | 'height'> {
  readonly text?: string
}

export function summaryOf({ id, type, x, y, width, height, text }: Shape): ShapeSummary {
  return { id, type, x, y, width, height, ...(text && { text }) }
}
