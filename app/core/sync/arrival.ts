/** What the server's copy came to, once it was read. */
export interface HeldCopy {
  /** A member who had the board gave all of it. */
  readonly isWhole: boolean
  /** Some of it could not be opened, or builds on changes that are not there. */
  readonly isShort: boolean
}

/**
 * - `lacking`: this device has at most what waiting newcomers have drawn.
 * - `fragment`: it lacks the board, and has been given a part of it by the server.
 * - `behind`: it has the board, and has been given a part of the later changes by the server.
 * - `whole`: it has the board, as far as anyone has said.
 */
type State = 'lacking' | 'fragment' | 'behind' | 'whole'

/**
 * Whether this device has the board yet. It is the one place that decides so. Content alone proves nothing, since
 * newcomers can draw while they wait: the board has to come, whole, from someone who had it.
 */
export class Arrival {
  private state: State

  constructor(hasBoard: boolean) {
    this.state = hasBoard ? 'whole' : 'lacking'
  }

  get hasBoard(): boolean {
    return this.state === 'whole' || this.state === 'behind'
  }

  get isPartial(): boolean {
    return this.state === 'fragment' || this.state === 'behind'
  }

  get isWhole(): boolean {
    return this.state === 'whole'
  }

  /** This device now holds all that a member with the whole board had. */
  received(): void {
    this.state = 'whole'
  }

  /** Every visit reads what it has not got, so a copy that is short is found to be so again after a reload. */
  readHeld({ isWhole, isShort }: HeldCopy): void {
    if (isShort) this.state = this.hasBoard ? 'behind' : 'fragment'
    else if (isWhole || this.hasBoard) this.state = 'whole'
  }
}
