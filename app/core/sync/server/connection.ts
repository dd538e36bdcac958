import { atom } from 'nanostores'
import { Alarm } from '../../../../signaling/platform/clock'
import { HEARTBEAT_MILLISECONDS, PROTOCOL_VERSION } from '../../../../signaling/protocol/limits'
import type { ClientMessage } from '../../../../signaling/protocol/client-messages'
import {
  Greeting,
  ServerMessage,
  type CloseReason,
  type Cursor,
} from '../../../../signaling/protocol/messages'
import { leaseStatement } from '../../../../signaling/protocol/proof'
import { pack, unpack } from '../../../../signaling/protocol/wire'
import { backoff, MAX_ATTEMPTS } from '../backoff'
import type { Identity } from '../identity'
import type { Ports, Socket } from '../ports'
import { ProcessWatch } from './process-watch'

const RENEW_AT_SHARE = 0.6
const OPEN_MILLISECONDS = 10_000
const CHECK_MILLISECONDS = 4000
const SILENCE_MILLISECONDS = HEARTBEAT_MILLISECONDS * 3

/** Why the last connection ended. `lost` is a socket that closed without a word. */
export type Trouble = CloseReason | 'lost' | 'garbled'

export type ConnectionState =
  | { readonly name: 'opening' | 'proving' | 'joined' }
  | {
      readonly name: 'waiting'
      readonly trouble: Trouble
      readonly attempt: number
      readonly retryAt: number
    }
  | { readonly name: 'stopped'; readonly trouble: Trouble | null }

/** The server wants its access code, unless someone who has been let in is on the board. */
export const isLockedOut = (state: ConnectionState): boolean =>
  'trouble' in state && (state.trouble === 'locked' || state.trouble === 'guessing')

interface Listener {
  cursor(): Cursor | null
  /** A lease has been taken or renewed, so writes will be accepted. */
  leased(wasLapsed: boolean): void
  message(message: ServerMessage): void
  lost(): void
}

/** The socket to the server: proves this member's keys, keeps its lease fresh, and reconnects. */
export class Connection {
  readonly state = atom<ConnectionState>({ name: 'stopped', trouble: null })
  private socket: Socket | null = null
  /** The socket that this one is about to replace. */
  private outgoing: Socket | null = null
  private challenge: Uint8Array | null = null
  private processWatch: ProcessWatch | null = null
  private isProving = false
  private hasJoined = false
  private isLapsed = false
  private renewAt = Infinity
  private attempt = 0
  private timesLockedOut = 0
  private shownCode?: string
  private givesUp = true
  private lostAt: number | null = null
  private readonly retry: Alarm
  private readonly renewal: Alarm
  private readonly silence: Alarm
  private readonly doubt: Alarm

  constructor(
    private readonly identity: Identity,
    private readonly ports: Ports,
    private readonly listener: Listener,
  ) {
    this.retry = new Alarm(ports.clock, () => this.open())
    this.renewal = new Alarm(ports.clock, () => this.prove())
    this.silence = new Alarm(ports.clock, () => this.fail('lost'))
    this.doubt = new Alarm(ports.clock, () => this.reconnect())
  }

  /** Bytes that have yet to leave this device. */
  get backlog(): number {
    return this.socket?.backlog?.() ?? 0
  }

  /** Connects now, with a fresh count of attempts. A socket that looks open is checked, since it may be dead. */
  connect(): void {
    if (this.socket) return this.check()
    this.attempt = 0
    this.open()
  }

  /** Starts again if it had run out of attempts. Another version of the server is no reason to try again. */
  revive(): void {
    const state = this.state.get()
    if (state.name === 'stopped' && state.trouble && state.trouble !== 'version') this.connect()
  }

  /** From now on it never stops trying, as befits a screen that nobody looks after. */
  neverGiveUp(): void {
    this.givesUp = false
  }

  /** Replaces the socket, for when the network has changed under it. */
  reconnect(): void {
    // Closing the old one first would tell the room that this member had left.
    const outgoing = this.hasJoined ? this.socket : this.outgoing
    if (this.hasJoined) this.socket = null
    else this.outgoing = null
    this.drop()
    this.outgoing = outgoing
    this.connect()
  }

  /** Asks the server for a sign of life, and replaces the socket if none comes. */
  check(): void {
    if (this.state.get().name !== 'joined') return
    this.write({ type: 'ping' })
    this.doubt.ensure(CHECK_MILLISECONDS)
  }

  stop(): void {
    this.drop()
    this.state.set({ name: 'stopped', trouble: null })
  }

  /** Dropped unless this member has joined. */
  send(message: ClientMessage): void {
    if (this.hasJoined) this.write(message)
  }

  private write(message: ClientMessage): void {
    this.socket?.send(pack(message))
  }

  private open(): void {
    this.retry.clear()
    this.silence.set(OPEN_MILLISECONDS)
    // An old socket cannot talk back.
    const socket: Socket = this.ports.openSocket(this.identity.access.room, {
      message: (data) => this.socket === socket && this.receive(data),
      closed: () => this.socket === socket && this.fail('lost'),
    })
    this.socket = socket
    this.state.set({ name: 'opening' })
  }

  private drop(): void {
    const { socket, hasJoined } = this
    this.socket = this.challenge = this.processWatch = null
    this.hasJoined = this.isLapsed = this.isProving = false
    for (const alarm of [this.retry, this.renewal, this.silence, this.doubt]) alarm.clear()
    socket?.close()
    this.closeOutgoing()
    if (!hasJoined) return
    this.lostAt = this.ports.clock.now()
    this.listener.lost()
  }

  private closeOutgoing(): void {
    this.outgoing?.close()
    this.outgoing = null
  }

  private fail(trouble: Trouble): void {
    const wasDormant = this.state.get().name === 'joined' && (trouble === 'idle' || trouble === 'expired')
    this.drop()
    // Someone with a link is let in as soon as another member is there, so this is no reason to give up.
    const isLocked = trouble === 'locked' || trouble === 'guessing'
    this.attempt = isLocked ? 1 : this.attempt + 1
    if (this.givesUp && (trouble === 'version' || this.attempt > MAX_ATTEMPTS))
      return this.state.set({ name: 'stopped', trouble })
    // The server closed a tab that was asleep, so it is there and need not be waited for.
    const wait = wasDormant ? 0 : backoff(isLocked ? this.lockedOutStep() : this.attempt, this.ports.random)
    this.retry.set(wait)
    this.state.set({
      name: 'waiting',
      trouble,
      attempt: this.attempt,
      retryAt: this.ports.clock.now() + wait,
    })
  }

  /** The backoff step while locked out: two seconds at first, and twice as long after each thirty tries. */
  private lockedOutStep(): number {
    return 2 + Math.floor(this.timesLockedOut++ / 30)
  }

  private watchProcess(process?: string): void {
    const path = `rooms/${this.identity.access.room}`
    const processWatch: ProcessWatch = new ProcessWatch(
      this.ports,
      path,
      process,
      () => this.processWatch === processWatch && this.reconnect(),
    )
    this.processWatch = processWatch
  }

  private prove(): void {
    const { challenge } = this
    if (!challenge || this.isProving) return
    this.isProving = true
    const { access, device, tab } = this.identity
    const deviceKey = device.signer.publicKey
    const signed = leaseStatement(access.room, challenge, deviceKey, tab)
    const [roleSignature, deviceSignature] = [access.own.signer.sign(signed), device.signer.sign(signed)]
    this.write({ type: 'prove', chain: access.own.chain, deviceKey, tab, roleSignature, deviceSignature })
  }

  private takeLease(token: Uint8Array, milliseconds: number | null): void {
    const { clock, openLink, passes } = this.ports
    const wasLapsed = this.isLapsed
    if (this.hasJoined) this.write({ type: 'renew', token })
    else {
      const offlineFor = this.lostAt === null ? null : Math.round(clock.now() - this.lostAt)
      const credentials = passes?.credentialsFor(this.identity.access.room)
      this.shownCode = credentials?.code
      this.write({
        type: 'join',
        token,
        cursor: this.listener.cursor(),
        canLink: !!openLink,
        isVisiting: this.identity.isVisiting,
        offlineFor,
        ...credentials,
      })
    }
    const isNew = !this.hasJoined
    this.hasJoined = true
    this.isLapsed = this.isProving = false
    this.renewIn(milliseconds === null ? Infinity : milliseconds * RENEW_AT_SHARE)
    if (isNew || wasLapsed) this.listener.leased(wasLapsed)
  }

  /** Forgets an access code that was refused, since showing it again would use up this address's guesses. */
  private forgetWrongCode(): void {
    const { passes } = this.ports
    if (passes?.credentialsFor(this.identity.access.room).code === this.shownCode) passes?.keepCode(null)
  }

  private renewIn(milliseconds: number): void {
    this.renewAt = this.ports.clock.now() + milliseconds
    if (milliseconds < Infinity) this.renewal.set(milliseconds)
  }

  private receive(data: Uint8Array): void {
    // The rest of another version's greeting may have any form.
    const greeting = this.challenge ? null : unpack(Greeting, data)
    if (greeting && greeting.version !== PROTOCOL_VERSION) {
      this.write({ type: 'incompatible', version: PROTOCOL_VERSION })
      return this.fail('version')
    }
    const message = unpack(ServerMessage, data)
    if (!message) return this.fail('garbled')
    this.silence.set(SILENCE_MILLISECONDS)
    this.doubt.clear()
    switch (message.type) {
      case 'challenge':
        this.challenge = message.challenge
        this.watchProcess(message.process)
        this.state.set({ name: 'proving' })
        return this.prove()
      case 'lease':
        this.challenge = message.challenge
        return this.takeLease(message.token, message.milliseconds)
      case 'ping':
        this.write({ type: 'pong' })
        this.processWatch?.heartbeat()
        // A background tab's timers are slowed, but its messages are not.
        if (this.ports.clock.now() >= this.renewAt) this.prove()
        return
      case 'pong':
        return
      case 'pass':
        return this.ports.passes?.keepPass(message.room, message.pass)
      case 'refused':
        if (message.reason === 'rate' && message.operation === undefined) {
          this.isProving = false
          this.renewIn(message.retryAfter ?? 1000)
        } else if (message.reason === 'expired' && !this.isLapsed) {
          this.isLapsed = true
          this.prove()
        }
        return
      case 'closed': {
        const { socket } = this
        if (message.reason === 'locked') this.forgetWrongCode()
        this.listener.message(message)
        if (this.socket === socket) this.fail(message.reason)
        return
      }
      case 'welcome':
        this.attempt = this.timesLockedOut = 0
        this.closeOutgoing()
        this.listener.message(message)
        return this.state.set({ name: 'joined' })
      default:
        this.listener.message(message)
    }
  }
}
