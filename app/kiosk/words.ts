import { newId } from '../core/board/new-id'
import type { Shape } from '../core/board/shape'
import { joined, madeUpLetters, type Letter } from '../core/board/text/letters'
import { runsFrom, type TextFormat } from '../core/board/text/runs'

export type Words = Pick<Shape, 'text' | 'letters' | 'runs'>

interface Spelled extends Letter {
  readonly key: string
  readonly unit: string
  readonly format: TextFormat
}

function spell({ text, letters, runs }: Words): Spelled[] {
  const formats = (runs ?? []).flatMap(({ length, ...format }) => Array<TextFormat>(length).fill(format))
  return (letters ?? [])
    .flatMap(({ client, clock, length }) =>
      Array.from({ length }, (_, at) => ({ client, clock: clock + at })),
    )
    .map(({ client, clock }, at) => ({
      client,
      clock,
      key: `${client} ${clock}`,
      unit: text.charAt(at),
      format: formats[at] ?? {},
    }))
}

function wordsOf(spelled: readonly Spelled[]): Words {
  const letters = joined(spelled.map(({ client, clock }) => ({ client, clock, length: 1 })))
  return {
    text: spelled.map(({ unit }) => unit).join(''),
    letters: letters.length > 0 ? letters : null,
    runs: runsFrom(
      spelled.length,
      spelled.map(({ format }, from) => ({ from, to: from + 1, format })),
    ),
  }
}

const keysOf = (spelled: readonly Spelled[]): Set<string> => new Set(spelled.map(({ key }) => key))

/**
 * A text without what visitors typed, and with what they deleted, given how they found it and how they left it.
 * If someone has since rewritten it, or corrected the visitors' words, it is that person's and stays as it is.
 */
export function wordsWithoutVisit(found: Words, left: Words, now: Words): Words {
  const [before, after, current] = [spell(found), spell(left), spell(now)]
  const [inBefore, inAfter, inCurrent] = [keysOf(before), keysOf(after), keysOf(current)]
  const isTyped = (letter?: Spelled): boolean =>
    !!letter && inAfter.has(letter.key) && !inBefore.has(letter.key)
  const placeOf = new Map(current.map(({ key }, at) => [key, at]))
  const isCorrected = after.some((letter, at) => {
    const [place, next] = [placeOf.get(letter.key), after[at + 1]]
    return (
      isTyped(letter) && (place === undefined || (isTyped(next) && current[place + 1]?.key !== next?.key))
    )
  })
  const isRewritten = after.length + current.length > 0 && !current.some(({ key }) => inAfter.has(key))
  if (isCorrected || isRewritten) return now

  // A letter that keeps its identity returns to where it was deleted, which can be behind words typed since.
  const isAddedTo = current.some(({ key }) => !inAfter.has(key))
  const returning = isAddedTo ? spell({ ...found, letters: madeUpLetters(found.text + newId()) }) : before
  // Each deleted letter goes back behind the nearest before it that is still there.
  let behind: Spelled[] = []
  const [first, deletedBehind] = [behind, new Map<string, Spelled[]>()]
  for (const [at, letter] of before.entries()) {
    if (inCurrent.has(letter.key)) deletedBehind.set(letter.key, (behind = []))
    else if (!inAfter.has(letter.key)) behind.push(returning[at] ?? letter)
  }
  const rest = current.flatMap((letter) =>
    isTyped(letter) ? [] : [letter, ...(deletedBehind.get(letter.key) ?? [])],
  )
  return wordsOf([...first, ...rest])
}
