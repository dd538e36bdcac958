import type { Replacement } from './letters'

const isSecondHalf = (text: string, at: number): boolean => /[\udc00-\udfff]/.test(text.charAt(at))

/** The one stretch in which two texts differ. It takes in at least `from` to `to` of the first. */
function stretchBetween(before: string, after: string, from: number, to: number): Replacement {
  const shorter = Math.min(before.length, after.length)
  let tail = 0
  while (tail < Math.min(shorter, before.length - to) && before.at(-tail - 1) === after.at(-tail - 1)) tail++
  let head = 0
  while (head < Math.min(shorter - tail, from) && before[head] === after[head]) head++
  if (head > 0 && isSecondHalf(before, head)) head--
  if (tail > 0 && isSecondHalf(before, before.length - tail)) tail--
  return { from: head, to: before.length - tail, text: after.slice(head, after.length - tail) }
}

/**
 * What a person did in a text field, from what was selected before and where the caret is after. All that they
 * typed or pasted counts as new, even where it repeats what it replaced.
 */
export function typedReplacement(
  before: string,
  after: string,
  selectionStart: number,
  caret: number,
): Replacement {
  return stretchBetween(before, after, selectionStart, Math.max(0, before.length - (after.length - caret)))
}

/**
 * Where words were added or taken away. Neighbours that start alike leave that open: "car " before "cat" could as well
 * be "r ca" within it. Null if the change cuts across words wherever it is put.
 */
function betweenWords(least: Replacement, longer: string): Replacement | null {
  const length = least.text.length + least.to - least.from
  const isEdge = (at: number): boolean => !/\S\S/.test(longer.charAt(at - 1) + longer.charAt(at))
  if (least.from + length === longer.length) return least
  for (let from = least.from; from >= 0; from--) {
    const to = from + length
    if (isEdge(from) && isEdge(to))
      return least.text ? { from, to: from, text: longer.slice(from, to) } : { from, to, text: '' }
    if (longer[from - 1] !== longer[to - 1]) break
  }
  return /\s/.test(longer.slice(least.from, least.from + length)) ? null : least
}

/**
 * What it takes to turn one text into another, when nobody saw it done. Anything but adding or taking away in one
 * place rewrites whole lines: a sentence that kept letters of the old one would lose them to a colleague's rewrite.
 */
export function inferredReplacement(before: string, after: string): Replacement {
  let same = 0
  while (same < before.length && before[same] === after[same]) same++
  const least = stretchBetween(before, after, same, Math.max(same, before.length - (after.length - same)))
  const isInOnePlace = least.from === least.to || !least.text
  const aligned = isInOnePlace && betweenWords(least, least.text ? after : before)
  if (aligned) return aligned
  const lineStart = least.from === 0 ? 0 : before.lastIndexOf('\n', least.from - 1) + 1
  const lineEnd = before.indexOf('\n', least.to)
  return stretchBetween(before, after, lineStart, lineEnd < 0 ? before.length : lineEnd)
}
