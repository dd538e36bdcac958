/** Repeats the records of one scene until they hold this many shapes, as `boardsFrom` does for Meshboard. */
export function tldrawBoard(scene: string, count: number): object[] {
  const [shapes, bindings] = [[], []]
  for (let copy = 0; shapes.length < count; copy++)
    for (const record of JSON.parse(scene.replaceAll(/"(shape|binding):/g, `$&${copy.toString(36)}`))) {
      if (record.typeName === 'binding') bindings.push(record)
      else if (shapes.length < count) shapes.push({ ...record, y: record.y + 3000 * copy })
    }
  const ids = new Set(shapes.map(({ id }) => id))
  return [...shapes, ...bindings.filter(({ fromId, toId }) => ids.has(fromId) && ids.has(toId))]
}
