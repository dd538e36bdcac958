import { atom, computed, type ReadableAtom } from 'nanostores'
import * as v from 'valibot'
import type { Board } from '../../core/board/board'
import { withContent } from '../../core/board/containers'
import type { Edit } from '../../core/board/edit'
import { EditError } from '../../core/board/edit-error'
import type { Point } from '../../core/board/geometry/point'
import { isContainer, isNote } from '../../core/board/kinds'
import { newId } from '../../core/board/new-id'
import type { Shape } from '../../core/board/shape'
import type { ShapeChange } from '../../core/board/shape-index'
import { keepLooseScores } from '../../core/board/voting/carried'
import { closedWith, readRounds, type Round } from '../../core/board/voting/rounds'
import { chartIdOf, RoundSpec, tidied } from '../../core/board/voting/spec'
import {
  ballotKey,
  castBallots,
  hashOf,
  latestBallots,
  soundPicks,
  stands,
  storedRounds,
  type Ballot,
  type StoredRound,
} from '../../core/board/voting/stored'
import { t } from '../../core/language/translate'
import { facilitationOf } from '../facilitation'
import { drawChart } from './draw-chart'

export interface Scope {
  /** The shapes that stand in a vote. */
  readonly candidates?: readonly string[] | null
  /** A vote is on the notes in it, if it has any. A poll's chart goes in it, if there is room. */
  readonly frame?: string | null
  /** The step of the agenda that asks. */
  readonly step?: string | null
}

/** Rounds of votes and polls. Each device writes only its own ballot, and whoever closes a round counts them. */
export class Voting {
  /** Oldest first. */
  readonly rounds = atom<readonly Round[]>([])
  /** The round that is being answered. Of two that were started at once, the other waits its turn. */
  readonly open = computed(this.rounds, (rounds) => rounds.findLast(({ isOpen }) => isOpen) ?? null)
  /** This device's answer: an option's index, or the shapes that hold its dots, each as often as it has one. */
  readonly mine = atom<readonly string[]>([])
  /** How many have answered the open round. */
  readonly voters = atom(0)
  readonly mayAnswer: ReadableAtom<boolean>
  readonly mayLead: ReadableAtom<boolean>
  /** This device's latest ballot in each round, which undo may have taken out of the board. */
  private readonly own = new Map<string, Ballot>()
  /** What the open round's ballots name. */
  private picked = new Set<string>()

  constructor(
    private readonly board: Board,
    private readonly subject: string,
    /** Where a chart goes that has no frame. */
    private readonly center: () => Point,
  ) {
    this.mayAnswer = computed(board.restriction, () => board.isWritable)
    this.mayLead = facilitationOf(board).mayChangeAll
    for (const name of ['rounds', 'workshop']) board.doc.getMap(name).observe(() => this.refresh())
    board.doc.getMap('ballots').observe(({ keysChanged }) => {
      const prefix = ballotKey(this.open.get()?.id ?? '', '')
      if ([...(keysChanged as Set<string>)].every((key) => key.startsWith(prefix))) this.readBallots()
      else this.refresh()
    })
    board.onChange((changes) => {
      if (changes.some(({ before, after }) => (before?.votes ?? 0) !== (after?.votes ?? 0))) this.refresh()
      // Dots on a note that is deleted can be spent again, and a ballot may arrive along with its notes.
      else if (changes.some((change) => this.bearsOnBallots(change))) this.readBallots()
    })
    this.refresh()
  }

  get dotsLeft(): number {
    const spec = this.open.get()?.spec
    return spec?.kind === 'dots' ? spec.budget - this.mine.get().length : 0
  }

  stands(shape: Shape): boolean {
    const round = this.open.get()
    return !!round && stands(this.board, round, shape)
  }

  candidates(): Shape[] {
    return this.board.all().filter((shape) => this.stands(shape))
  }

  /** Closes any other round first. The id follows from what is asked, so the same start made twice is one round. */
  start(asked: RoundSpec, { candidates = null, frame = null, step = null }: Scope = {}): string {
    const { board } = this
    const parsed = v.safeParse(RoundSpec, tidied(asked))
    if (!parsed.success)
      throw new EditError(t('This question is incomplete or too long, so nothing was started.'))
    const spec = parsed.output
    const isUseful = spec.kind !== 'dots' || withContent(board, board.getMany([frame ?? ''])).some(isNote)
    const start = { spec, candidates: candidates?.toSorted() ?? null, frame: isUseful ? frame : null, step }
    const hash = hashOf(JSON.stringify(start))
    const rounds = storedRounds(board)
    const open = rounds.filter(({ state }) => state === 'open')
    const same = open.find(({ id }) => id.endsWith(`-${hash}`))
    if (same) return same.id
    for (const { id } of open) this.close(id)
    const turn = Math.max(0, rounds.at(-1)?.turn ?? 0) + 1
    const id = `round${turn}-${hash}`
    this.lead((edit) => edit.setEntry('rounds', id, { ...start, turn }))
    return id
  }

  /** Reveals a round. Does nothing if it is no longer open. */
  close(id = this.open.get()?.id): void {
    const round = this.stored(id, 'open')
    if (round) this.count(round)
  }

  /** Adds the answers that came after the reveal to a round's results. */
  countLate(id: string): void {
    const round = this.stored(id, 'closed')
    if (round && !round.scores) this.count(round)
  }

  /** Drops a round and its answers. Does nothing if it is no longer open. */
  cancel(id = this.open.get()?.id): void {
    const round = this.stored(id, 'open')
    if (!round) return
    this.lead((edit) => {
      edit.setEntry('rounds', `${round.id} cancelled`, true)
      for (const key of this.ballotsIn(round.id).keys()) edit.setEntry('ballots', key, undefined)
    })
  }

  /** For a poll whose chart was deleted. */
  drawAgain(round: Round): void {
    this.board.edit((edit) => drawChart(this.board, edit, round, this.center()))
  }

  answer(option: number): void {
    if (this.mine.get()[0] !== String(option)) this.cast([String(option)])
  }

  addDot(id: string): void {
    if (this.dotsLeft > 0) this.cast([...this.mine.get(), id])
  }

  removeDot(id: string): void {
    const dots = this.mine.get()
    if (dots.includes(id)) this.cast(dots.toSpliced(dots.lastIndexOf(id), 1))
  }

  private cast(picks: string[]): void {
    const round = this.open.get()
    if (!round || !this.mayAnswer.get()) return
    const { token = newId(), turn = 0 } = this.own.get(round.id) ?? {}
    const ballot: Ballot = { token, turn: turn + 1, picks }
    this.board.edit((edit) => edit.setEntry('ballots', ballotKey(round.id, this.subject), ballot), {
      ignoresPause: true,
    })
  }

  private count(round: StoredRound): void {
    const { board } = this
    const cast = this.ballotsIn(round.id)
    const ballots = latestBallots(board, round, cast.values())
    const closed = closedWith(board, round, ballots)
    // Each count has a key of its own, so that of two made at once neither loses the other's ballots.
    const key = `${round.id} count ${newId()}`
    this.lead((edit) => {
      if (round.spec.kind === 'dots') this.score(edit, closed)
      else if (closed.voters && (!round.counted.length || board.get(chartIdOf(round.id))))
        drawChart(board, edit, closed, this.center())
      for (const earlier of round.counts.keys()) edit.setEntry('rounds', earlier, undefined)
      edit.setEntry('rounds', key, ballots)
      edit.setEntry('rounds', `${round.id} shown`, key)
      // Who voted for what is not kept.
      for (const named of cast.keys()) edit.setEntry('ballots', named, undefined)
    })
  }

  /** Shapes hold the scores of the latest vote alone. Scores that no round holds yet are first kept as one. */
  private score(edit: Edit, round: Round): void {
    const votes = storedRounds(this.board).filter(
      ({ spec, state }) => spec.kind === 'dots' && state === 'closed',
    )
    keepLooseScores(this.board, edit)
    if (votes.some(({ turn }) => turn > round.turn)) return
    const scores = new Map(round.results.map(({ key, count }) => [key, count]))
    for (const { id, votes } of this.board.all())
      if (votes !== (scores.get(id) ?? 0)) edit.update(id, { votes: scores.get(id) ?? 0 })
  }

  /** What the room did is nobody's to undo. */
  private lead(change: (edit: Edit) => void): void {
    this.board.edit(change, { isUndoable: false })
  }

  private stored(id: string | undefined, state: StoredRound['state']): StoredRound | undefined {
    return storedRounds(this.board).find((round) => round.id === id && round.state === state)
  }

  private ballotsIn(round: string): ReadonlyMap<string, Ballot> {
    return castBallots(this.board).get(round) ?? new Map<string, Ballot>()
  }

  /** Reads the rounds again, with their shapes as they are now. */
  refresh(): void {
    this.rounds.set(readRounds(this.board))
    this.readBallots()
  }

  private bearsOnBallots({ before, after }: ShapeChange): boolean {
    const shape = after ?? before
    return !!shape && before?.frame !== after?.frame && (this.picked.has(shape.id) || isContainer(shape))
  }

  private readBallots(): void {
    const round = this.open.get()
    const cast = round ? this.ballotsIn(round.id) : new Map<string, Ballot>()
    this.picked = new Set()
    for (const { picks } of cast.values()) for (const id of picks) this.picked.add(id)
    const picksOf = (ballot?: Ballot): string[] =>
      round && ballot ? soundPicks(this.board, round, ballot.picks) : []
    const own = cast.get(ballotKey(round?.id ?? '', this.subject)) ?? cast.get(this.subject)
    if (round && own) this.own.set(round.id, own)
    const mine = picksOf(own)
    if (mine.join() !== this.mine.get().join()) this.mine.set(mine)
    this.voters.set(
      new Set([...cast.values()].filter((one) => picksOf(one).length > 0).map(({ token }) => token)).size,
    )
  }
}
