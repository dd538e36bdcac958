import { isContainer, isFrame } from '../../board/kinds'
import type { Shape } from '../../board/shape'

/** Finds the id of the nearest frame around a shape, or of whatever else `counts`, among the shapes that go out. */
export function frameFinder(shapes: readonly Shape[], counts = isFrame): (shape: Shape) => string | null {
  const containers = new Map(shapes.filter(isContainer).map((shape) => [shape.id, shape]))
  return function frameAround({ frame }): string | null {
    const parent = containers.get(frame ?? '')
    return !parent ? null : counts(parent) ? parent.id : frameAround(parent)
  }
}
