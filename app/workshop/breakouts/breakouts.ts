import { atom } from 'nanostores'
import * as v from 'valibot'
import type * as Y from 'yjs'
import type { Board } from '../../core/board/board'
import type { Edit } from '../../core/board/edit'
import { framesInOrder } from '../../core/board/frame-order'
import { newId } from '../../core/board/new-id'
import type { Shape } from '../../core/board/shape'
import type { Companion } from '../../core/sync/status'
import { facilitationOf } from '../facilitation'

export const MAX_GROUPS = 50
export const MAX_MESSAGE_LENGTH = 280

const Id = v.pipe(v.string(), v.maxLength(200))
const Round = v.object({ id: Id, frames: v.pipe(v.array(Id), v.maxLength(MAX_GROUPS)) })
const Message = v.object({ round: Id, id: Id, text: v.pipe(v.string(), v.maxLength(MAX_MESSAGE_LENGTH)) })

export type Person = Pick<Companion, 'subject' | 'role'>
/** The frame of each person's group, by their device. Null is for someone who stays out of the groups. */
export type Groups = ReadonlyMap<string, string | null>

export interface BreakoutRound {
  readonly id: string
  readonly frames: readonly string[]
  readonly groups: Groups
  readonly message: { readonly id: string; readonly text: string } | null
}

/** The frames directly inside a frame, in the order of slides. */
export const groupFramesIn = (board: Board, frame: string): Shape[] =>
  framesInOrder(board).filter((one) => one.frame === frame)

/** Deals people out to frames at random, so that no two groups differ by more than one. */
export function dealOut(subjects: readonly string[], frames: readonly string[]): Map<string, string | null> {
  const shuffled = [...new Set(subjects)].map((subject) => ({ subject, lot: Math.random() }))
  shuffled.sort((a, b) => a.lot - b.lot)
  return new Map(shuffled.map(({ subject }, index) => [subject, frames[index % frames.length] ?? null]))
}

/** A room that is split into groups, each with a frame. It is kept in the board, with an entry for each person. */
export class Breakouts {
  readonly current = atom<BreakoutRound | null>(null)
  private readonly entries: Y.Map<unknown>

  constructor(private readonly board: Board) {
    this.entries = board.doc.getMap('groups')
    this.entries.observe(() => this.read())
    this.read()
  }

  /** Viewers, such as a wall, and a workshop's facilitators are put in a group only by hand. */
  takesPart(person: Person): boolean {
    const facilitation = facilitationOf(this.board)
    return person.role !== 'viewer' && !(facilitation.isRunning.get() && facilitation.leads(person))
  }

  /** Splits these people at random. */
  start(frames: readonly string[], people: readonly Person[]): void {
    const subjects = people.filter((one) => this.takesPart(one)).map(({ subject }) => subject)
    this.startWith(frames, dealOut(subjects, frames.slice(0, MAX_GROUPS)))
  }

  /** It replaces the groups that there are. Whoever starts it stays out, unless `groups` says otherwise. */
  startWith(frames: readonly string[], groups: Groups): void {
    const id = newId()
    this.write((edit) => {
      this.clear(edit)
      edit.setEntry('groups', 'round', { id, frames: frames.slice(0, MAX_GROUPS) })
      for (const [subject, frame] of new Map([[this.board.author().device, null], ...groups]))
        edit.setEntry('groups', `${id} ${subject}`, frame)
    })
  }

  assign(subject: string, frame: string | null): void {
    const round = this.current.get()
    if (round) this.write((edit) => edit.setEntry('groups', `${round.id} ${subject}`, frame))
  }

  /** A latecomer takes a place in the smallest group, so that no facilitator has to be there. */
  join(self: Person): void {
    const round = this.current.get()
    if (!round || !this.takesPart(self) || !this.board.isWritable) return
    const own = round.groups.get(self.subject)
    if (own === null || (own !== undefined && this.board.get(own))) return
    const sizeOf = (frame: string): number => [...round.groups.values()].filter((one) => one === frame).length
    const [smallest] = round.frames.filter(this.board.get).sort((a, b) => sizeOf(a) - sizeOf(b))
    if (smallest) this.assign(self.subject, smallest)
  }

  /** Shows a message to all groups, in place of the last one. */
  announce(words: string): void {
    const [round, text] = [this.current.get(), words.trim().slice(0, MAX_MESSAGE_LENGTH)]
    if (round && text)
      this.write((edit) => edit.setEntry('groups', 'message', { round: round.id, id: newId(), text }))
  }

  end(): void {
    if (this.current.get()) this.write((edit) => this.clear(edit))
  }

  private clear(edit: Edit): void {
    this.board.requireLead()
    for (const key of [...this.entries.keys()]) edit.setEntry('groups', key, undefined)
  }

  private write(change: (edit: Edit) => void): void {
    this.board.edit(change, { isUndoable: false, ignoresPause: true })
  }

  private read(): void {
    const [round, message] = [this.entries.get('round'), this.entries.get('message')]
    if (!v.is(Round, round)) return this.current.set(null)
    const groups = new Map<string, string | null>()
    const prefix = `${round.id} `
    for (const [key, frame] of this.entries) {
      if (key.startsWith(prefix))
        groups.set(key.slice(prefix.length), round.frames.find((one) => one === frame) ?? null)
    }
    const isCurrent = v.is(Message, message) && message.round === round.id
    this.current.set({
      id: round.id,
      frames: [...new Set(round.frames)],
      groups,
      message: isCurrent ? message : null,
    })
  }
}

const byBoard = new WeakMap<Board, Breakouts>()

export function breakoutsOf(board: Board): Breakouts {
  const breakouts = byBoard.get(board) ?? new Breakouts(board)
  byBoard.set(board, breakouts)
  return breakouts
}
