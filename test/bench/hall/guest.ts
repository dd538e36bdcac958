import { IDLE, strokeFrom } from '../../../app/core/board/activity'
import { newId } from '../../../app/core/board/new-id'
import { letterBefore } from '../../../app/core/board/text/letters'
import { ballotKey } from '../../../app/core/board/voting/stored'
import type { StandIn } from './stand-in'

/** A guest's minute is 600 steps. Guests are spread evenly over it. */
export const STEP_MILLISECONDS = 100
const STEPS = 600
const TYPING = { from: 0, steps: 60 }
const POINTING = { from: 200, steps: 180 }
const DRAWING = { from: 300, steps: 10 }
const [VOTE, HAND_UP, DONE] = [420, 480, 540]
const WORDS = 'Fewer and shorter meetings'
const PEN = { type: 'pen', stroke: 'blue', strokeWidth: 2, opacity: 1, fixedWidth: false, zoom: 1 }

/** The share of guests whose cursor or caret moves in a step. */
export const MOVING_SHARE = (POINTING.steps + WORDS.length) / STEPS

const within = (step: number, { from, steps }) => step >= from && step < from + steps

/**
 * What a guest does in each minute: types a note for 6 s, moves the pointer for 18 s, draws a stroke, places a dot,
 * raises a hand, and says "done" with applause. All work on one wall of 4,000 by 3,000 units.
 */
export class Guest {
  /** It gets the next dot. */
  private static latestNote = ''
  /** When each note was made. */
  readonly notes = new Map<string, number>()
  private activity
  private readonly home
  private note = ''
  private typed = 0

  constructor(
    readonly member: StandIn,
    private readonly seat: number,
    private readonly round: string,
  ) {
    const [x, y] = [((seat * 0.7549) % 1) * 4000 - 2000, ((seat * 0.5698) % 1) * 3000 - 1500]
    this.home = { x, y }
    this.activity = { ...IDLE, view: { minX: x - 800, minY: y - 500, maxX: x + 800, maxY: y + 500 } }
  }

  step(count: number): void {
    const step = (count + Math.floor(((this.seat * 0.618) % 1) * STEPS)) % STEPS
    const { board, presence, identity } = this.member
    const turn = count / 12 + this.seat
    const place = { x: this.home.x + 300 * Math.sin(turn), y: this.home.y + 200 * Math.sin(turn * 0.7) }
    if (step === TYPING.from) this.addNote(place)
    else if (within(step, TYPING) && this.note) this.type(step)
    else if (this.activity.caret) this.show({ caret: null, selection: [] })
    if (within(step, POINTING)) this.show({ cursor: place })
    if (within(step, DRAWING)) this.draw(place)
    else if (this.activity.gesture) {
      board.edit((edit) => edit.add([strokeFrom(this.activity.gesture.ink)]))
      this.show({ gesture: null })
    }
    if (step === VOTE) {
      const ballot = { token: newId(), turn: count, picks: [Guest.latestNote] }
      board.edit((edit) => edit.setEntry('ballots', ballotKey(this.round, identity.device.subject), ballot))
    }
    const now = Date.now()
    if (step === HAND_UP) presence.setRoomState(() => ({ handSince: now, now: Date.now() }))
    if (step === DONE)
      presence.setRoomState(() => ({ doneWith: 'step', reaction: '👏', reactedAt: now, now: Date.now() }))
    // As every change that arrives would.
    presence.noteHolding()
  }

  show(parts): void {
    this.member.presence.setActivity((this.activity = { ...this.activity, ...parts }))
  }

  private addNote(place): void {
    const note = { type: 'note', ...place, width: 160, height: 160, fill: 'yellow' }
    const madeAt = Date.now()
    this.note = this.member.board.edit((edit) => edit.add([note]))[0]
    this.notes.set(this.note, madeAt)
    Guest.latestNote = this.note
    this.typed = 0
  }

  private type(step: number): void {
    const { board } = this.member
    if (this.typed >= (step / (TYPING.steps - 1)) * WORDS.length) return
    board.edit((edit) => edit.update(this.note, { text: WORDS.slice(0, ++this.typed) }))
    const letter = letterBefore(board.store.texts.pieces(this.note), this.typed)
    this.show({ selection: [this.note], caret: { id: this.note, start: letter, end: letter } })
  }

  /** A pen gives six samples in a step. */
  private draw({ x, y }): void {
    const ink = this.activity.gesture?.ink ?? { ...PEN, id: newId(), samples: [] }
    const added = [0, 1, 2, 3, 4, 5].map((at) => ({ x: x + at * 3, y: y + at * at, pressure: 0.5 }))
    this.show({ gesture: { kind: 'ink', ink: { ...ink, samples: [...ink.samples, ...added] } } })
  }
}
