/** Ranges of clocks, as the sorted places where they start and end: `[2, 5, 9, 10]` holds 2, 3, 4 and 9. */
export type Ranges = number[]

function countBelow(ranges: Ranges, clock: number): number {
  let [low, high] = [0, ranges.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((ranges[middle] ?? 0) < clock) low = middle + 1
    else high = middle
  }
  return low
}

/** Adds a range, and returns the bounds that came or went. */
export function addRange(ranges: Ranges, from: number, to: number): number[] {
  const [first, after] = [countBelow(ranges, from), countBelow(ranges, to + 1)]
  const come = [...(first % 2 ? [] : [from]), ...(after % 2 ? [] : [to])]
  return ranges.splice(first, after - first, ...come).concat(come)
}

/** The parts of the ranges in `ranges` that are also in `within`. The time taken follows `within`. */
export function overlapOf(ranges: Ranges, within: Ranges): Ranges {
  return within.flatMap((from, index) => {
    const to = within[index + 1]
    if (index % 2 || to === undefined || to <= from) return []
    const [first, after] = [countBelow(ranges, from + 1), countBelow(ranges, to)]
    return [...(first % 2 ? [from] : []), ...ranges.slice(first, after), ...(after % 2 ? [to] : [])]
  })
}

/** A copy with a bound added, or removed if it is there. */
export function withToggled(ranges: Ranges, bound: number): Ranges {
  const at = countBelow(ranges, bound)
  return ranges[at] === bound ? ranges.toSpliced(at, 1) : ranges.toSpliced(at, 0, bound)
}
