import { isContainer, isFrame } from '../../board/kinds'
import type { Shape } from '../../board/shape'

/** Finds the id of the nearest frame around a shape, past any table, among the shapes that go out. */
export function frameFinder(shapes: readonly Shape[]): (shape: Shape) => string | null {
  const containers = new Map(shapes.filter(isContainer).map((shape) => [shape.id, shape]))
  return function frameAround({ frame }): string | null {
    const parent = containers.get(frame ?? '')
    return !parent ? null : isFrame(parent) ? parent.id : frameAround(parent)
  }
}
