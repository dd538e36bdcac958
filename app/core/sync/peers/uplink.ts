import { Alarm, type Clock } from '../../../../signaling/platform/clock'
import { SendWindow } from './send-window'

const WINDOW_FRAMES = { first: 8, most: 128 }
/** After this long without any receipt, the frames on their way are taken to be lost or with sleeping peers. */
const SILENCE_MILLISECONDS = 3000

/** A large message that is being sent. */
export interface Transfer {
  readonly canSend: boolean
  readonly remainingBytes: number
  /** Sends one frame. Its receipt is to be reported with the same serial number. */
  sendFrame(serial: number): void
}

/**
 * Shares this device's one line among all large messages, so that together they never queue more than a moment's
 * worth on it. Every other frame goes to each in turn, so all make progress. The rest go to the one that is nearest
 * its end, so that a class gets the board one by one and not all at the last moment.
 */
export class Uplink {
  /** In the order of their turns. */
  private readonly transfers = new Set<Transfer>()
  private readonly window = new SendWindow(WINDOW_FRAMES.first, WINDOW_FRAMES.most)
  private lastSent = 0
  /** The line keeps order, so a receipt for one frame shows that all earlier ones have left, whoever they were for. */
  private lastLeft = 0
  private readonly silence: Alarm

  constructor(clock: Clock) {
    this.silence = new Alarm(clock, () => {
      this.lastLeft = this.lastSent
      this.window.collapse()
      this.pump()
    })
  }

  add(transfer: Transfer): void {
    this.transfers.add(transfer)
    this.pump()
  }

  remove(transfer: Transfer): void {
    this.transfers.delete(transfer)
    if (this.transfers.size > 0) return
    this.lastLeft = this.lastSent
    this.silence.clear()
  }

  /** Gives the part of the delay that the shared line does not explain, and so is the receiver's own. */
  acknowledged(serial: number, delay: number): number {
    this.lastLeft = Math.max(this.lastLeft, serial)
    this.window.acknowledged(delay)
    this.silence.clear()
    return delay - this.window.delay
  }

  /** Sends as many frames as there is room for. */
  pump(): void {
    while (this.lastSent - this.lastLeft < this.window.frames) {
      const next = this.takeTurn()
      if (!next) break
      next.sendFrame(++this.lastSent)
    }
    if (this.lastSent > this.lastLeft) this.silence.ensure(SILENCE_MILLISECONDS)
  }

  private takeTurn(): Transfer | undefined {
    const ready = [...this.transfers].filter(({ canSend }) => canSend)
    const [first] = ready
    if (!first) return undefined
    if (this.lastSent % 2) return ready.reduce((a, b) => (b.remainingBytes < a.remainingBytes ? b : a))
    this.transfers.delete(first)
    this.transfers.add(first)
    return first
  }
}
