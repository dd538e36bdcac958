import { atom } from 'nanostores'
import * as v from 'valibot'
import type * as Y from 'yjs'
import type { Board } from '../../core/board/board'
import { newId } from '../../core/board/new-id'
import { isNote } from '../../core/board/kinds'
import { inReadingOrder } from '../../core/board/reading-order'
import type { Shape } from '../../core/board/shape'

export const MAX_BUDGET = 20

const Vote = v.object({
  id: v.string(),
  budget: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_BUDGET)),
  /** With none named, every sticky note stands. */
  candidates: v.nullable(
    v.pipe(
      v.array(v.string()),
      v.transform((ids) => new Set(ids)),
    ),
  ),
  isOpen: v.boolean(),
})
export type Vote = v.InferOutput<typeof Vote>

const Ballot = v.object({ vote: v.string(), dots: v.pipe(v.array(v.string()), v.maxLength(MAX_BUDGET)) })

export interface Result {
  readonly shape: Shape
  /** Equal scores share a rank. */
  readonly rank: number
}

/** Dot voting. Each device writes only its own ballot, and shapes get their scores when the vote ends. */
export class Voting {
  /** The latest vote, open or ended. */
  readonly vote = atom<Vote | null>(null)
  /** The shapes that hold this device's dots, each as often as it has one. */
  readonly mine = atom<readonly string[]>([])
  readonly voters = atom(0)
  private readonly state: Y.Map<unknown>
  private readonly ballots: Y.Map<unknown>

  constructor(
    private readonly board: Board,
    private readonly subject: string,
  ) {
    this.state = board.doc.getMap('workshop')
    this.ballots = board.doc.getMap('ballots')
    this.state.observe(() => this.readVote())
    this.ballots.observe(() => this.readBallots())
    // Dots on a note that is deleted can be spent again, and a ballot may arrive along with its notes.
    board.onChange((changes) => {
      if (this.vote.get()?.isOpen && changes.some(({ before, after }) => !before || !after))
        this.readBallots()
    })
    this.readVote()
  }

  get dotsLeft(): number {
    return (this.vote.get()?.budget ?? 0) - this.mine.get().length
  }

  stands(shape: Shape): boolean {
    const vote = this.vote.get()
    return !!vote && (vote.candidates?.has(shape.id) ?? isNote(shape))
  }

  candidates(): Shape[] {
    return this.board.all().filter((shape) => this.stands(shape))
  }

  /** Does nothing while a vote is open, whose dots would be lost. */
  start(budget: number, candidates: readonly Shape[] | null): void {
    if (this.vote.get()?.isOpen) return
    const ids = candidates?.map(({ id }) => id) ?? null
    const vote = { id: newId(), budget, candidates: ids, isOpen: true }
    this.board.edit((edit) => edit.setEntry('workshop', 'vote', vote), { isUndoable: false })
  }

  addDot(id: string): void {
    if (this.dotsLeft > 0) this.cast([...this.mine.get(), id])
  }

  removeDot(id: string): void {
    const dots = this.mine.get()
    if (dots.includes(id)) this.cast(dots.toSpliced(dots.lastIndexOf(id), 1))
  }

  end(): void {
    const vote = this.vote.get()
    if (!vote?.isOpen) return
    const scores = new Map<string, number>()
    for (const subject of this.ballots.keys())
      for (const id of this.dotsOf(subject)) scores.set(id, (scores.get(id) ?? 0) + 1)
    this.board.edit(
      (edit) => {
        for (const { id } of this.candidates()) edit.update(id, { votes: scores.get(id) ?? 0 })
        edit.setEntry('workshop', 'vote', {
          ...vote,
          candidates: vote.candidates && [...vote.candidates],
          isOpen: false,
        })
        // Who voted for what is not kept.
        for (const subject of [...this.ballots.keys()]) edit.setEntry('ballots', subject, undefined)
      },
      { isUndoable: false },
    )
  }

  /** Best first: of the latest vote, or of an imported board, which has only its scores. */
  results(): Result[] {
    const scored = (this.vote.get() ? this.candidates() : this.board.all()).filter(({ votes }) => votes > 0)
    let rank = 0
    return inReadingOrder(scored)
      .sort((a, b) => b.votes - a.votes)
      .map((shape, index, all) => {
        if (shape.votes !== all[index - 1]?.votes) rank = index + 1
        return { shape, rank }
      })
  }

  private cast(dots: string[]): void {
    const vote = this.vote.get()
    if (!vote?.isOpen || !this.board.isWritable) return
    this.board.edit((edit) => edit.setEntry('ballots', this.subject, { vote: vote.id, dots }), {
      ignoresPause: true,
    })
  }

  private dotsOf(subject: string): string[] {
    const [vote, ballot] = [this.vote.get(), this.ballots.get(subject)]
    if (!vote?.isOpen || !v.is(Ballot, ballot) || ballot.vote !== vote.id) return []
    const stands = (id: string): boolean => this.board.getMany([id]).some((shape) => this.stands(shape))
    return ballot.dots.filter(stands).slice(0, vote.budget)
  }

  private readVote(): void {
    const parsed = v.safeParse(Vote, this.state.get('vote'))
    this.vote.set(parsed.success ? parsed.output : null)
    this.readBallots()
  }

  private readBallots(): void {
    this.mine.set(this.dotsOf(this.subject))
    this.voters.set([...this.ballots.keys()].filter((subject) => this.dotsOf(subject).length > 0).length)
  }
}
