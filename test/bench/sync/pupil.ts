import { IDLE, strokeFrom, type LiveInk } from '../../../app/core/board/activity'
import { newId } from '../../../app/core/board/new-id'
import type { HeadlessMember } from '../../support/headless-member'

export const POINTER_MILLISECONDS = 33
export const EDIT_MILLISECONDS = 2000
const STROKE_MILLISECONDS = 600
export const PEN = {
  type: 'pen',
  stroke: 'blue',
  strokeWidth: 2,
  opacity: 1,
  fixedWidth: false,
  zoom: 1,
} as const

/** Where a hand is at a time: each wanders over the same 1,000 by 500 pixels, on a path of its own. */
export const handAt = (seat: number, time: number) => ({
  x: 640 + 500 * Math.sin(time / 2300 + seat * 2.4),
  y: 380 + 250 * Math.sin(time / 1700 + seat * 5.1),
})

/** Works a member without a screen: its cursor never rests, and it adds a note and a stroke in turn. */
export class Pupil {
  /** When each shape was made here, and when each other one arrived. */
  readonly made = new Map<string, number>()
  readonly arrived = new Map<string, number>()
  private ink: LiveInk | null = null
  private edits = 0
  private dueAt: number

  constructor(
    readonly member: HeadlessMember,
    private readonly seat: number,
  ) {
    this.dueAt = Date.now() + EDIT_MILLISECONDS * (1 + ((seat * 0.618) % 1))
    member.board.onChange((changes, local) => {
      for (const { before, after } of changes)
        if (!local && !before && after) this.arrived.set(after.id, Date.now())
    })
  }

  /** One pointer event. */
  move(now: number): void {
    const cursor = handAt(this.seat, now)
    if ((this.edits + this.seat) % 2 && now > this.dueAt - STROKE_MILLISECONDS) {
      const { samples, ...ink } = this.ink ?? { ...PEN, id: newId(), samples: [] }
      this.ink = { ...ink, samples: [...samples, { ...cursor, pressure: 0.5 }] }
    }
    if (now >= this.dueAt) this.commit(cursor)
    this.member.session.setActivity({ ...IDLE, cursor, gesture: this.ink && { kind: 'ink', ink: this.ink } })
  }

  private commit(place: { x: number; y: number }): void {
    const note = {
      type: 'note',
      ...place,
      width: 160,
      height: 160,
      fill: 'yellow',
      text: `Idea ${this.edits}`,
    }
    const shape = this.ink ? strokeFrom(this.ink) : note
    const madeAt = Date.now()
    const [id] = this.member.board.edit((edit) => edit.add([shape]))
    this.made.set(id, madeAt)
    this.ink = null
    this.edits++
    this.dueAt += EDIT_MILLISECONDS
  }
}
