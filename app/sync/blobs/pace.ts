import { MAX_PIECE_BYTES } from './messages'

const MIN_WINDOW_BYTES = 8000
const MAX_WINDOW_BYTES = 32 * MAX_PIECE_BYTES
/** How long pieces may wait in line. A stroke that is sent meanwhile waits in the same line. */
const QUEUE_MILLISECONDS = 25

/** How much to ask of one peer at once: more while replies are prompt, less as soon as they start to queue. */
export class Pace {
  windowBytes = MIN_WINDOW_BYTES
  private fastest = Infinity

  get pieceBytes(): number {
    return Math.min(MAX_PIECE_BYTES, Math.floor(this.windowBytes / 4))
  }

  arrived(bytes: number, roundTrip: number): void {
    this.fastest = Math.min(this.fastest, roundTrip)
    const step = roundTrip - this.fastest > QUEUE_MILLISECONDS ? -bytes / 2 : bytes / 2
    this.windowBytes = Math.min(MAX_WINDOW_BYTES, Math.max(MIN_WINDOW_BYTES, this.windowBytes + step))
  }
}
