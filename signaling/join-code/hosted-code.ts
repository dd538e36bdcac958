import type { Cancel, Clock } from '../platform/clock'
import type { JoinCodeCloseReason, JoinCodeRequest } from '../protocol/join-code'
import type { Caller, Part } from './caller'

/** How much may be said after a knock: two keys and the link. The limit makes a join code useless as a relay. */
const MAX_REMARKS = 3
/** A host answers only so many knocks on one code, so those who wait must not use them all up. */
export const MAX_WAITING_GUESTS = 250

/** A host, and the guests who wait for it. The server passes their words on, and cannot read names or links. */
export class HostedCode implements Part {
  private readonly guests = new Map<number, { readonly caller: Caller; remarks: number }>()
  private lastGuest = 0
  private readonly cancelExpiry: Cancel

  constructor(
    readonly host: Caller,
    readonly claim: string,
    clock: Clock,
    milliseconds: number,
    private readonly onClosed: () => void,
  ) {
    this.cancelExpiry = clock.after(milliseconds, () => host.close('expired'))
    host.send({ type: 'open' })
  }

  knock(caller: Caller, payload: Uint8Array): Part | JoinCodeCloseReason {
    if (this.guests.size >= MAX_WAITING_GUESTS) return 'full'
    const guest = ++this.lastGuest
    this.guests.set(guest, { caller, remarks: 0 })
    this.host.send({ type: 'said', guest, payload })
    return {
      hear: (message) =>
        message.type === 'say' ? this.pass(guest, message.payload, this.host) : caller.close('invalid'),
      leave: () => this.guests.delete(guest) && this.host.send({ type: 'gone', guest }),
    }
  }

  hear(message: JoinCodeRequest): void {
    if (message.type === 'dismiss') this.guests.get(message.guest)?.caller.close('dismissed')
    else if (message.type === 'say' && message.guest) this.pass(message.guest, message.payload)
    else this.host.close('invalid')
  }

  leave(reason: JoinCodeCloseReason): void {
    this.cancelExpiry()
    this.onClosed()
    const told = reason === 'expired' || reason === 'shutdown' ? reason : 'host-left'
    for (const { caller } of [...this.guests.values()]) caller.close(told)
  }

  private pass(guest: number, payload: Uint8Array, to?: Caller): void {
    const waiting = this.guests.get(guest)
    if (!waiting) return
    if (++waiting.remarks > MAX_REMARKS) waiting.caller.close('invalid')
    else (to ?? waiting.caller).send({ type: 'said', guest, payload })
  }
}
