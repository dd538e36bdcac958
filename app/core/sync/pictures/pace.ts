import { MAX_PIECE_BYTES } from './messages'

const MIN_WINDOW_BYTES = 9000
const MAX_WINDOW_BYTES = 32 * MAX_PIECE_BYTES
/** How long pieces may wait in line. A stroke that is sent meanwhile waits in the same line. */
const QUEUE_MILLISECONDS = 25
/** How many replies the fastest is picked from. A queue delays every reply, Wi-Fi or a busy tab only some. */
const JUDGED_REPLIES = 4

/** How much to ask of one peer at once: more while replies are prompt, less as soon as they start to queue. */
export class Pace {
  windowBytes = MIN_WINDOW_BYTES
  private fastest = Infinity
  private latest: number[] = []

  get pieceBytes(): number {
    return Math.min(MAX_PIECE_BYTES, Math.floor(this.windowBytes / 3))
  }

  arrived(bytes: number, roundTrip: number): void {
    this.fastest = Math.min(this.fastest, roundTrip)
    this.latest = [...this.latest, roundTrip].slice(-JUDGED_REPLIES)
    const step = Math.min(...this.latest) - this.fastest > QUEUE_MILLISECONDS ? -bytes / 2 : bytes / 4
    this.windowBytes = Math.min(MAX_WINDOW_BYTES, Math.max(MIN_WINDOW_BYTES, this.windowBytes + step))
  }
}
