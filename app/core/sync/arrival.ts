import type { Shortfall } from '../../../signaling/protocol/messages'

/** What a lingering room's log gave on joining. */
export interface HeldCopy {
  /** Its snapshot was written by a member who had the board. */
  readonly hasBoard: boolean
  readonly shortfall: Shortfall
  /** It changed this device's copy. */
  readonly hadNews: boolean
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

  replayed({ hasBoard, shortfall, hadNews }: HeldCopy): void {
    if (shortfall === 'none') this.state = hasBoard ? 'whole' : this.state
    else if (!this.hasBoard) this.state = 'fragment'
    else if (hadNews && shortfall === 'held-elsewhere') this.state = 'behind'
  }
}
