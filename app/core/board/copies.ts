import { isContainer } from './kinds'
import { newId } from './new-id'
import { ORIGIN, type Point } from './geometry/point'
import type { Binding, NamedInput, ShapeInput } from './shape'

/**
 * Copies to add in front, in the order given, with new ids. Ties among them (frames, groups, bindings) are
 * kept, and ties to anything else are dropped. A copied container takes in no shapes but its own.
 */
export function copiesOf(
  shapes: readonly ShapeInput[],
  offset: Point = ORIGIN,
  idFor: (old?: string) => string = newId,
): NamedInput[] {
  const copies = shapes.map((shape) => ({ shape, id: idFor(shape.id) }))
  const ids = new Map(copies.map(({ shape, id }) => [shape.id, id]))
  const groups = new Map<string, string>()
  const copyGroup = (group: string): string => {
    const copy = groups.get(group) ?? newId()
    groups.set(group, copy)
    return copy
  }
  const rebind = (binding?: Binding | null): Binding | null => {
    const shape = binding && ids.get(binding.shape)
    return shape ? { ...binding, shape } : null
  }
  return copies.map(({ shape, id }) => ({
    ...shape,
    id,
    x: (shape.x ?? 0) + offset.x,
    y: (shape.y ?? 0) + offset.y,
    order: undefined,
    frame: (shape.frame && ids.get(shape.frame)) || (isContainer(shape) ? null : undefined),
    groups: shape.groups?.map(copyGroup),
    start: rebind(shape.start),
    end: rebind(shape.end),
  }))
}
