import type { Board } from '../../core/board/board'
import { unionOf } from '../../core/board/geometry/bounds'
import { kindOf } from '../../core/board/kinds'
import type { Shape } from '../../core/board/shape'
import { overlapOf } from '../../core/board/text/letters'
import type { Change } from '../../core/changes/changes'
import type { ItemRange } from '../../core/yjs/items'
import type { Highlight } from './highlights'

/** A change as the panel lists it and the board shows it. */
export interface Step extends Highlight {
  readonly change: Change
  readonly shapes: readonly [Shape, ...Shape[]]
}

/** Some of a text, and whether it was put in or taken out. */
export interface Passage {
  readonly text: string
  readonly is?: 'new' | 'gone'
}

const LEAD_LETTERS = 30
const MOST_LETTERS = 300

export function stepsFor(board: Board, changes: readonly Change[]): Step[] {
  const read = board.traces.reader()
  const drawn = (id: string): Shape | null => {
    const gone = !board.get(id) && read(id)
    return gone ? board.preview({ ...gone, frame: null }) : (board.get(id) ?? null)
  }
  return changes.flatMap((change) => {
    const shapes = change.shapes.flatMap((id) => drawn(id) ?? [])
    const [[first, ...rest], bounds, [deed]] = [shapes, unionOf(shapes), change.deeds]
    if (!first || !bounds) return []
    const tone = deed === 'deleted' ? deed : deed === 'added' || deed === 'restored' ? 'added' : 'changed'
    const { minX, minY, maxX, maxY } = bounds
    const ghosts = shapes.filter(({ id }) => !board.get(id))
    const isPin = !!kindOf(first).isPin
    return { minX, minY, maxX, maxY, id: change.id, tone, isPin, ghosts, change, shapes: [first, ...rest] }
  })
}

/** Starts a little before the first difference, and stops when a row is full. */
export function excerptOf(passages: readonly Passage[]): Passage[] {
  let room = MOST_LETTERS
  return passages.flatMap(({ text, is }, index) => {
    const isLongLead = index === 0 && !is && passages.length > 1 && text.length > LEAD_LETTERS
    const shown = (isLongLead ? `…${text.slice(-LEAD_LETTERS)}` : text).slice(0, room)
    room -= shown.length
    return shown ? { text: shown, is } : []
  })
}

/** A shape's text, with the letters that some writes typed marked as new. */
export function passagesOf({ text, letters }: Shape, writes: readonly ItemRange[]): Passage[] {
  const passages: Passage[] = []
  let [offset, done] = [0, 0]
  for (const range of letters ?? []) {
    for (const part of writes.flatMap((one) => overlapOf(range, one) ?? [])) {
      const from = offset + part.clock - range.clock
      passages.push(
        { text: text.slice(done, from) },
        { text: text.slice(from, from + part.length), is: 'new' },
      )
      done = from + part.length
    }
    offset += range.length
  }
  return excerptOf([...passages, { text: text.slice(done) }])
}
