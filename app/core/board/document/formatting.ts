import { equalityDeep } from 'lib0/function'
import type * as Y from 'yjs'
import { nextClock } from '../../yjs/items'
import { safeLink } from '../link'
import { isColor } from '../palette'
import { LIMITS } from '../shape'
import { letterBefore, type Letter, type Letters } from '../text/letters'
import {
  BLOCKS,
  runsFrom,
  type FormatChange,
  type FormattedRange,
  type Run,
  type TextFormat,
} from '../text/runs'
import { between, isId, isRecord, listOf, oneOf, recordWith, type Check } from './field'
import type { Journal } from './journal'
import { ShapeEntries } from './shape-entries'
import { offsetsOf, type Piece } from './text-pieces'

const isOn = oneOf([true])
const FORMAT_CHECKS: Readonly<Record<string, Check>> = {
  bold: isOn,
  italic: isOn,
  underline: isOn,
  strike: isOn,
  code: isOn,
  math: isOn,
  color: isColor,
  highlight: isColor,
  link: (value) => typeof value === 'string' && safeLink(value) !== null,
  block: oneOf(BLOCKS),
  indent: oneOf([1, 2, 3, 4, 5, 6, 7, 8]),
  language: isId,
} satisfies Record<keyof TextFormat, Check>

const isFormat = (name: string, value: unknown): boolean =>
  Object.hasOwn(FORMAT_CHECKS, name) && !!FORMAT_CHECKS[name]?.(value)

export const isFormatChange: Check = (change) =>
  isRecord(change) &&
  Object.entries(change).every(([name, value]) =>
    value === null ? Object.hasOwn(FORMAT_CHECKS, name) : isFormat(name, value),
  )

const isLength: Check = (value) => Number.isInteger(value) && between(1, LIMITS.textLength)(value)
const isRun: Check = (run) =>
  isRecord(run) &&
  isLength(run.length) &&
  Object.entries(run).every(([name, value]) => name === 'length' || isFormat(name, value))

export const isRuns = listOf(isRun, 1, LIMITS.runs)

/** A format from one letter to another, with all that is typed between them. The highest `turn` is on top. */
interface Mark {
  readonly first: Letter
  readonly last: Letter
  readonly format: FormatChange
  readonly turn: number
}

const isLetter = recordWith({ client: Number.isSafeInteger, clock: Number.isSafeInteger })
const hasMarkFields = recordWith({
  first: isLetter,
  last: isLetter,
  format: isFormatChange,
  turn: Number.isSafeInteger,
})

/** Every key reads all of its text's marks, and a stored value never changes, so each is checked once. */
const checked = new WeakSet<object>()
const isMark = (value: unknown): value is Mark =>
  checked.has(value as object) || (hasMarkFields(value) && !!checked.add(value as object))

/**
 * The formatting of shapes' text, kept beside the letters. Yjs tidies its own kind of formatting with deletions,
 * in a viewer's document too, which must never change by itself.
 */
export class Formatting {
  readonly marks: ShapeEntries

  constructor(
    private readonly doc: Y.Doc,
    private readonly journal: Journal,
  ) {
    this.marks = new ShapeEntries(doc.getMap('marks'))
  }

  read(id: string, pieces: readonly Piece[], length: number): Run[] | null {
    if (this.marks.keysOf(id).length === 0) return null
    const ranges = this.marksOf(id).flatMap(({ first, last, format }) => {
      const [from = length, to = 0] = [offsetsOf(pieces, first)?.[0], offsetsOf(pieces, last)?.[1]]
      return from < Math.min(to, length) ? { from, to: Math.min(to, length), format } : []
    })
    return runsFrom(length, ranges)
  }

  add(id: string, letters: Letters, ranges: readonly FormattedRange[]): void {
    const turn = (this.marksOf(id).at(-1)?.turn ?? 0) + 1
    const letterAt = (offset: number): Letter | null => {
      const letter = letterBefore(letters, offset + 1)
      return letter && { client: letter.client, clock: letter.clock }
    }
    for (const { from, to, format } of ranges) {
      const [first, last] = [letterAt(from), letterAt(to - 1)]
      if (!first || !last || from >= to) continue
      const [own, earlier] =
        (ranges.length === 1 && this.ownMarkEndingAt(id, letterAt(from - 1), format)) || []
      const key = own ?? this.marks.keyFor(id, `${this.doc.clientID}.${nextClock(this.doc)}`)
      const mark: Mark = earlier ? { ...earlier, last } : { first, last, format, turn }
      this.journal.set(id, this.marks.map, key, mark)
    }
  }

  /** Typing on in bold lengthens this tab's mark, as long as that is on top, and so adds no mark for each key. */
  private ownMarkEndingAt(id: string, last: Letter | null, format: FormatChange): [string, Mark] | undefined {
    const top = this.marksOf(id).at(-1)?.turn
    for (const key of last ? this.marks.keysOf(id) : []) {
      const mark = this.marks.map.get(key)
      const isOwn = key.startsWith(`${this.doc.clientID}.`) && isMark(mark) && mark.turn === top
      if (isOwn && equalityDeep(mark.last, last) && equalityDeep(mark.format, format)) return [key, mark]
    }
    return undefined
  }

  writeAgain(id: string): void {
    const { map } = this.marks
    for (const key of this.marks.keysOf(id)) map.set(key, map.get(key))
  }

  clear(id: string): void {
    for (const key of this.marks.keysOf(id)) this.journal.set(id, this.marks.map, key, undefined)
  }

  private marksOf(id: string): readonly Mark[] {
    const marks = this.marks.keysOf(id).map((key) => this.marks.map.get(key))
    return marks.filter(isMark).sort((a, b) => a.turn - b.turn)
  }
}
