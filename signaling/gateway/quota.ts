import { RATES } from '../guard/limits'
import { Allowance } from '../protocol/allowance'
import type { Clock } from '../platform/clock'
import type { ClientMessage } from '../protocol/client-messages'

/** Each packet counts as at least this, so that tiny ones are limited too. */
const MIN_PRESENCE_BYTES = 2048

/** Limits the messages of one channel that cost the server or the room far more than their sender. */
export class Quota {
  private readonly effort: Allowance
  private readonly presence: Allowance
  private readonly publishes: Allowance

  constructor(clock: Clock) {
    this.effort = new Allowance(RATES.effort, clock)
    this.presence = new Allowance(RATES.presenceBytes, clock)
    this.publishes = new Allowance(RATES.publishes, clock)
  }

  take(message: ClientMessage, logBytes: number): boolean {
    switch (message.type) {
      case 'presence':
        return this.presence.take(Math.max(message.payload.length, MIN_PRESENCE_BYTES))
      case 'publish':
        return this.publishes.take()
      case 'replay':
        return this.effort.take(1 + logBytes / 2 ** 17)
      case 'held-put':
        // Each envelope costs the server a signature check, and the room a message.
        return message.at > 0 || this.publishes.take()
      case 'held-read':
        return this.publishes.take()
      case 'held-forget':
      case 'held-switch':
      case 'held-briefly':
      case 'renew':
        return this.effort.take()
      default:
        return true
    }
  }
}
