/** While people keep drawing, digests differ only because edits are on their way. This long is no longer chance. */
const MAX_DISAGREEMENT_MILLISECONDS = 20_000

/**
 * - `new`: the peer has just become reachable, so a difference is asked about at once.
 * - `second-chance`: it was new and did not answer. It is asked once more, after the others.
 * - `settled`: all that it had on arriving is here. Later differences are left to the rounds.
 * - `silent`: it did not answer, and is not waited for until it does.
 */
type Phase = 'new' | 'second-chance' | 'settled' | 'silent'

/** `covered` says that this member is known to hold all that the peer has. */
type Event = 'greeted' | 'covered' | 'answered' | 'timed-out'

const NEXT: Record<Phase, Record<Event, Phase>> = {
  new: { greeted: 'new', covered: 'settled', answered: 'settled', 'timed-out': 'second-chance' },
  'second-chance': {
    greeted: 'second-chance',
    covered: 'silent',
    answered: 'settled',
    'timed-out': 'silent',
  },
  settled: { greeted: 'new', covered: 'settled', answered: 'settled', 'timed-out': 'silent' },
  silent: { greeted: 'silent', covered: 'silent', answered: 'settled', 'timed-out': 'silent' },
}

export interface Question {
  /** What this member lacks, or all of the board in one envelope. */
  readonly wants: 'changes' | 'whole'
  /** This member's digest and the peer's, joined. */
  readonly pair: string
}

/** What a round should do about a peer. `drop-stranded` gives up a viewer's changes that no editor has. */
export type Step = 'wait' | Question['wants'] | 'drop-stranded'

/** This member's side of a round. */
export interface OwnState {
  readonly digest: string
  readonly hasGaps: boolean
  /** Whether this is a viewer that wants one envelope from that peer in place of its many. */
  wantsWhole(): boolean
}

/** Where repair stands with one peer. */
export class Standing {
  private phase: Phase = 'new'
  private lastAnswered: Question | null = null
  /** The latest of the peer's digests that this member has held. It may be said long before the next. */
  private heldDigest = ''
  private pairAtLastRound = ''
  /** Neither digest has changed between the last two rounds, so no edit is on its way. */
  private isStill = false

  constructor(
    public digest: string,
    /** When this member last had no reason to ask. */
    public settledAt: number,
  ) {}

  /** Catching up waits for this peer. */
  get isAwaited(): boolean {
    return this.phase === 'new' || this.phase === 'second-chance'
  }

  get isResponsive(): boolean {
    return this.phase === 'new' || this.phase === 'settled'
  }

  on(event: 'greeted' | 'covered'): void {
    this.phase = NEXT[this.phase][event]
  }

  answered(question: Question, now: number): void {
    this.phase = NEXT[this.phase].answered
    this.settle(question, now)
  }

  timedOut(now: number): void {
    this.phase = NEXT[this.phase]['timed-out']
    this.settledAt = now
  }

  wasAskedAbout(pair: string): boolean {
    return this.lastAnswered?.pair === pair
  }

  /** To be called in every round. `isCovered` says that this member has held the peer's digest. */
  beginRound(ownDigest: string, isCovered: boolean, now: number): void {
    const pair = ownDigest + this.digest
    this.isStill = pair === this.pairAtLastRound
    this.pairAtLastRound = pair
    if (isCovered) this.heldDigest = this.digest
    if (this.heldDigest === this.digest) this.settle({ wants: 'changes', pair }, now)
  }

  nextStep(own: OwnState, now: number): Step {
    if (own.digest === this.digest) return own.wantsWhole() ? 'whole' : 'wait'
    if (now - this.settledAt > MAX_DISAGREEMENT_MILLISECONDS) return 'changes'
    if (!this.wasAskedAbout(own.digest + this.digest)) return this.isStill || own.hasGaps ? 'changes' : 'wait'
    if (!this.isStill || !own.wantsWhole()) return 'wait'
    // Asking brought nothing, so this viewer has something that the editor lacks.
    return this.lastAnswered?.wants === 'whole' ? 'drop-stranded' : 'whole'
  }

  private settle(question: Question, now: number): void {
    this.settledAt = now
    if (question.wants === 'whole' || !this.wasAskedAbout(question.pair)) this.lastAnswered = question
  }
}
