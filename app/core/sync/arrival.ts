/**
 * - `empty-handed`: this device came with nothing, and nothing has arrived.
 * - `downloading`: it came with nothing, and holds what the room has sent so far.
 * - `waiting`: it has caught up with the room or drawn something, but nobody there has given it the board.
 * - `here`: it has the board.
 */
type State = 'empty-handed' | 'downloading' | 'waiting' | 'here'

/** Whether this device has the board yet. It is the one place that decides so. */
export class Arrival {
  private state: State

  constructor(hasBoard: boolean) {
    this.state = hasBoard ? 'here' : 'empty-handed'
  }

  get hasBoard(): boolean {
    return this.state === 'downloading' || this.state === 'here'
  }

  /** While it downloads a board this device tells peers that it holds nothing, so that nobody asks it for a half. */
  get isReportable(): boolean {
    return this.state === 'waiting' || this.state === 'here'
  }

  /** Content has arrived, or a peer that has the board holds just what this device holds. */
  received(): void {
    this.state = this.isReportable ? 'here' : 'downloading'
  }

  /** This device has caught up or made a change, so what it holds is worth telling. */
  settled(): void {
    this.state = this.hasBoard ? 'here' : 'waiting'
  }
}
