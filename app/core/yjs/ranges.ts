/** Ranges of clocks, as the sorted places where they start and end: `[2, 5, 9, 10]` holds 2, 3, 4 and 9. */
export type Edges = number[]

function countBelow(edges: Edges, clock: number): number {
  let [low, high] = [0, edges.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((edges[middle] ?? 0) < clock) low = middle + 1
    else high = middle
  }
  return low
}

/** Adds a range, and returns the edges that came or went. */
export function addRange(edges: Edges, from: number, to: number): number[] {
  const [first, after] = [countBelow(edges, from), countBelow(edges, to + 1)]
  const come = [...(first % 2 ? [] : [from]), ...(after % 2 ? [] : [to])]
  return edges.splice(first, after - first, ...come).concat(come)
}

/** The parts of the ranges in `edges` that are also in `within`. The time taken follows `within`. */
export function overlapOf(edges: Edges, within: Edges): Edges {
  return within.flatMap((from, index) => {
    const to = within[index + 1]
    if (index % 2 || to === undefined || to <= from) return []
    const [first, after] = [countBelow(edges, from + 1), countBelow(edges, to)]
    return [...(first % 2 ? [from] : []), ...edges.slice(first, after), ...(after % 2 ? [to] : [])]
  })
}
