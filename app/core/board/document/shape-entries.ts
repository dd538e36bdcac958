import type * as Y from 'yjs'

const NONE: readonly string[] = []

/** A map with any number of entries for each shape. One map serves all: Yjs slows down with many top-level types. */
export class ShapeEntries {
  private readonly keysByShape = new Map<string, Set<string>>()

  constructor(readonly map: Y.Map<unknown>) {
    for (const key of map.keys()) this.note(key)
  }

  /** The key of a shape's entry of this name, which may then be written. */
  keyFor(shape: string, name: string | number): string {
    const key = `${String(name).replace(/[ %]/g, encodeURIComponent)} ${shape}`
    this.note(key)
    return key
  }

  nameIn(key: string): string {
    return key.slice(0, key.indexOf(' ')).replace(/%2[05]/g, decodeURIComponent)
  }

  /** To be told of each key that changes. Gives the shape that it belongs to. */
  note(key: string): string {
    const shape = key.slice(key.indexOf(' ') + 1)
    this.keysByShape.set(shape, (this.keysByShape.get(shape) ?? new Set<string>()).add(key))
    return shape
  }

  /** In the same order on every device. */
  keysOf(shape: string): readonly string[] {
    const keys = this.keysByShape.get(shape)
    return keys ? [...keys].filter((key) => this.map.has(key)).sort() : NONE
  }

  shapes(): Iterable<string> {
    return this.keysByShape.keys()
  }
}
