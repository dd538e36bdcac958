import { hex } from '@scure/base'
import { atom } from 'nanostores'
import { Alarm } from '../../../../signaling/platform/clock'
import { CODE_DIGITS, CODE_MILLISECONDS } from '../../../../signaling/protocol/join-code'
import type { Role } from '../../../../signaling/protocol/proof'
import { pack, unpack } from '../../../../signaling/protocol/wire'
import type { Access } from '../../access/keys'
import { hostSide, type HostSide, type Meeting } from '../../access/knock'
import { fragmentOf } from '../../access/link'
import { backoff } from '../backoff'
import { Profile } from '../presence/profile'
import { Line, type JoinCodePorts, type JoinCodeTrouble } from './line'

/**
 * How many knocks one code allows. An impostor can knock unseen until a symbol suits it, and this many tries
 * give it one chance in 33,000.
 */
export const MAX_KNOCKS_PER_CODE = 500
/** Troubles that pass by themselves. After one, the same code is asked for again. */
const PASSING: readonly JoinCodeTrouble[] = ['lost', 'idle', 'shutdown', 'busy']

export type JoinCodeState =
  | { readonly name: 'opening' | 'reconnecting' }
  | { readonly name: 'open'; readonly code: string; readonly expiresAt: number }
  | { readonly name: 'closed'; readonly trouble: JoinCodeTrouble | 'worn-out' | null }

export interface Knocker {
  readonly id: number
  readonly profile: Profile
  readonly meeting: Meeting
}

/** A code that a host holds. With the claim, the server gives it back to them. */
export interface Tenure {
  readonly code: string
  readonly claim: string
  readonly expiresAt: number
  readonly knocks: number
}

/** A host's side of a join code: who is knocking, and letting them in. */
export class JoinCodeHost {
  readonly state = atom<JoinCodeState>({ name: 'closed', trouble: null })
  /** In the order that they came. */
  readonly knockers = atom<readonly Knocker[]>([])
  readonly tenure = atom<Tenure | null>(null)
  private line: Line | null = null
  /** Guests who have committed to a key, and have yet to reveal it. Null once they have had their turn. */
  private readonly greeted = new Map<number, HostSide | null>()
  private attempt = 0
  private readonly retry: Alarm
  private readonly expiry: Alarm

  constructor(
    private readonly ports: JoinCodePorts,
    private readonly access: () => Access,
  ) {
    this.retry = new Alarm(ports.clock, () => this.call())
    this.expiry = new Alarm(ports.clock, () => this.close('expired'))
  }

  /** Takes a new code, in place of any earlier one. */
  open(): void {
    const { clock, random } = this.ports
    const code = String(BigInt(`0x${hex.encode(random(8))}`) % 10n ** BigInt(CODE_DIGITS)).padStart(
      CODE_DIGITS,
      '0',
    )
    this.resume({
      code,
      claim: hex.encode(random(16)),
      expiresAt: clock.now() + CODE_MILLISECONDS,
      knocks: 0,
    })
  }

  /** Carries on with a code, as after a reload. */
  resume(tenure: Tenure): void {
    this.hangUp()
    this.tenure.set(tenure)
    // The server's word comes first, so that it can tell those who wait why.
    this.expiry.set(tenure.expiresAt - this.ports.clock.now() + 5000)
    this.state.set({ name: 'opening' })
    this.call()
  }

  close(trouble: JoinCodeTrouble | 'worn-out' | null = null): void {
    this.hangUp()
    this.expiry.clear()
    this.tenure.set(null)
    this.state.set({ name: 'closed', trouble })
  }

  /** Lets a guest in, by sending them a link. A viewer has only the view link to give. */
  admit(knocker: Knocker, role: Role): void {
    if (!this.knockers.get().includes(knocker)) return
    const access = this.access()
    const payload = knocker.meeting.seal('link', pack(fragmentOf(access[role] ?? access.viewer)))
    this.line?.send({ type: 'say', guest: knocker.id, payload })
    this.unlist(knocker.id)
  }

  dismiss(guest: number): void {
    this.line?.send({ type: 'dismiss', guest })
    this.unlist(guest)
  }

  private call(): void {
    const [tenure, { ports }] = [this.tenure.get(), this]
    if (!tenure) return
    const { code, claim, expiresAt } = tenure
    const { room } = this.access()
    const milliseconds = Math.max(0, Math.round(expiresAt - ports.clock.now()))
    const credentials = ports.passes?.credentialsFor(room)
    this.line = new Line(
      ports,
      code,
      { type: 'host', claim, milliseconds, room, ...credentials },
      {
        message: (message) => {
          if (message.type === 'said') return this.hear(message.guest, message.payload)
          if (message.type === 'gone') return this.unlist(message.guest)
          this.attempt = 0
          this.state.set({ name: 'open', code, expiresAt })
        },
        ended: (trouble) => this.ended(trouble),
      },
    )
  }

  private hear(guest: number, payload: Uint8Array): void {
    const [tenure, side] = [this.tenure.get(), this.greeted.get(guest)]
    if (!tenure) return
    if (side === undefined) {
      if (tenure.knocks >= MAX_KNOCKS_PER_CODE) return this.close('worn-out')
      this.tenure.set({ ...tenure, knocks: tenure.knocks + 1 })
      const fresh = hostSide(tenure.code, payload, this.ports.random)
      this.greeted.set(guest, fresh)
      return this.line?.send({ type: 'say', guest, payload: fresh.key })
    }
    this.greeted.set(guest, null)
    const met = side?.accept(payload)
    const profile = met && unpack(Profile, met.name)
    if (!profile) return this.dismiss(guest)
    this.knockers.set([...this.knockers.get(), { id: guest, profile, meeting: met.meeting }])
  }

  private ended(trouble: JoinCodeTrouble): void {
    if (trouble === 'taken') return this.open()
    if (!PASSING.includes(trouble)) return this.close(trouble)
    this.hangUp()
    this.retry.set(backoff(++this.attempt, this.ports.random))
    this.state.set({ name: 'reconnecting' })
  }

  private unlist(guest: number): void {
    this.knockers.set(this.knockers.get().filter(({ id }) => id !== guest))
  }

  private hangUp(): void {
    this.retry.clear()
    this.line?.close()
    this.line = null
    this.greeted.clear()
    this.knockers.set([])
  }
}
