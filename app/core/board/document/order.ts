import { generateNKeysBetween } from 'fractional-indexing'

/** Whether fractional-indexing can count on from a key. It throws on any other. */
export function isOrderKey(key: unknown): boolean {
  if (typeof key !== 'string' || !/^[B-Za-y][\dA-Za-z]{1,4000}$/.test(key)) return false
  // The first letter gives the length of the whole-number part, and a fraction never ends in zero.
  const head = key.charCodeAt(0)
  const wholeLength = 2 + (key >= 'a' ? head - 'a'.charCodeAt(0) : 'Z'.charCodeAt(0) - head)
  return key.length === wholeLength || (key.length > wholeLength && !key.endsWith('0'))
}

/** Keys between two others; null is the very back or front. */
export function orderKeys(below: string | null, above: string | null, count: number): string[] {
  // Shapes added at the same moment share a key, and nothing fits between them.
  const isRoom = below === null || above === null || below < above
  return generateNKeysBetween(below, isRoom ? above : `${below}V`, count)
}
