import {
  DRAIN_MILLISECONDS,
  INTRODUCTION_MILLISECONDS,
  MAX_SILENT_HEARTBEATS,
  MESSAGE_VALUES,
} from '../guard/limits'
import { ClientMessage } from '../protocol/client-messages'
import { Alarm } from '../platform/clock'
import { HEARTBEAT_MILLISECONDS, PROTOCOL_VERSION } from '../protocol/limits'
import type { CloseReason, Of, Refusal, ServerMessage } from '../protocol/messages'
import { isRevokedByOwner, subjectOf, type Revocation } from '../protocol/proof'
import { pack, unpack } from '../protocol/wire'
import { RENEWAL_GRACE_MILLISECONDS, type Claims, type Issuer, type Lease } from './lease'
import { Outbox, type Expendable } from './outbox'
import type { Arrival, Endpoint, GatewayPorts, GatewaySettings, Happening, Socket } from './ports'
import { Quota } from './quota'
import type { Requester } from './requester'
import { refusalOf, replayFor, serve, type Request } from './requests'
import type { Room, Occupant } from './room'
import type { Rooms } from './rooms'

export interface GatewayContext {
  readonly settings: GatewaySettings
  readonly ports: GatewayPorts
  readonly issuer: Issuer
  readonly rooms: Rooms
}

/** One connection, and the lease that authorises it: requested, active, draining, closed. */
export class Channel implements Endpoint {
  private lease: Lease = { state: 'requested' }
  private place: { readonly room: Room; readonly occupant: Occupant; readonly since: number } | null = null
  private readonly id: Uint8Array
  /** Each challenge can be answered once. */
  private challenge: Uint8Array
  /** The device that has proved itself here. */
  private subject: string | null = null
  private viewKey: Uint8Array = new Uint8Array()
  private silentHeartbeats = 0
  private iceServersGiven = ''
  private readonly deadline: Alarm
  private readonly heartbeat: Alarm
  private readonly outbox: Outbox
  private readonly quota: Quota

  constructor(
    private readonly socket: Socket,
    private readonly caller: Arrival & { readonly room: string },
    private readonly context: GatewayContext,
    private readonly onClosed: () => void,
  ) {
    const { clock, random } = context.ports
    this.id = this.challenge = random(32)
    this.outbox = new Outbox(socket)
    this.quota = new Quota(clock)
    this.deadline = new Alarm(clock, () => this.runOutOfTime())
    this.heartbeat = new Alarm(clock, () => this.beat())
    this.deadline.set(INTRODUCTION_MILLISECONDS)
    this.report({ event: 'requested' })
    this.send({
      type: 'challenge',
      version: PROTOCOL_VERSION,
      challenge: this.challenge,
      process: caller.process,
    })
  }

  get isMember(): boolean {
    return this.lease.state === 'active'
  }

  receive(data: Uint8Array): void {
    if (this.lease.state !== 'requested' && this.lease.state !== 'active') return
    this.silentHeartbeats = 0
    const message = unpack(ClientMessage, data, MESSAGE_VALUES)
    if (!message) return this.close('invalid')
    if (!this.quota.take(message, this.place?.room.log.bytes ?? 0)) return this.overQuota(message)
    if (message.type === 'prove') this.issue(message)
    else if (message.type === 'join') this.join(message)
    else if (message.type === 'renew') this.renew(message.token)
    else if (message.type === 'revoke') this.revoke(message)
    else if (message.type === 'incompatible') this.partWays(message.version)
    else if (message.type === 'ping') this.send({ type: 'pong' })
    else if (message.type !== 'pong') this.request(message)
  }

  /** Takes no more from the client, and closes once all that was accepted for it has been sent. */
  close(reason: CloseReason, revocation?: Revocation): void {
    if (!this.beginDraining(reason)) return
    if (revocation?.next && revocation.grants.some(({ subject }) => subject === this.subject))
      this.givePass(revocation.next.room)
    const finalSequence = this.place?.room.log.lastSequence ?? 0
    this.send({
      type: 'closed',
      reason,
      finalSequence,
      revocation: revocation && { ...revocation, next: undefined },
      age:
        revocation && this.place ? Math.round(this.context.ports.clock.now() - this.place.since) : undefined,
    })
    this.deadline.set(DRAIN_MILLISECONDS)
    this.socket.close()
  }

  socketClosed(): void {
    this.beginDraining('left')
    if (this.lease.state !== 'draining') return
    this.lease = { ...this.lease, state: 'closed' }
    this.deadline.clear()
    this.report({ event: 'closed' })
    this.onClosed()
  }

  private beginDraining(reason: CloseReason): boolean {
    if (this.lease.state === 'draining' || this.lease.state === 'closed') return false
    this.lease = { state: 'draining', claims: this.claims, reason }
    this.heartbeat.clear()
    this.report({ event: 'draining' })
    if (this.place) this.context.rooms.held?.memberLeft(this.caller.room, this.place.occupant.member.channel)
    this.place?.room.remove(this.place.occupant, reason)
    return true
  }

  private get claims(): Claims | null {
    return this.lease.state === 'requested' ? null : this.lease.claims
  }

  private overQuota(message: ClientMessage): void {
    if (message.type === 'publish') this.refuse('rate', message)
    else if ('id' in message) this.send({ type: 'held-answer', id: message.id, problem: 'busy' })
    else if (message.type !== 'presence') this.close('over-limit')
  }

  private partWays(version: number): void {
    this.report({ event: 'incompatible', client_version: version, server_version: PROTOCOL_VERSION })
    this.close('version')
  }

  private issue(proof: Of<ClientMessage, 'prove'>): void {
    const { issuer, ports } = this.context
    const { claims, place } = this
    // Checking signatures is costly, so a connection that has not joined gets one go.
    if (!claims && this.subject) return this.close('invalid')
    const retryAfter =
      claims && place?.room.renewals.take(claims.subject, ports.clock.now(), issuer.milliseconds)
    if (retryAfter) {
      this.report({ event: 'renewal_denied', reason: 'rate' })
      return this.send({ type: 'refused', reason: 'rate', retryAfter })
    }
    const token = issuer.issue(this.caller.room, this.challenge, proof, this.id)
    if (!token) return this.close('invalid')
    this.subject = subjectOf(proof.deviceKey)
    this.viewKey = new Uint8Array(proof.chain.keys[0] ?? [])
    this.challenge = ports.random(32)
    this.send({ type: 'lease', token, milliseconds: issuer.milliseconds, challenge: this.challenge })
  }

  private join({
    token,
    cursor,
    canLink,
    isVisiting,
    offlineFor,
    ...credentials
  }: Of<ClientMessage, 'join'>): void {
    const { issuer, rooms, settings, ports } = this.context
    const claims = issuer.read(token, this.id)
    if (!claims || this.place) return this.close('invalid')
    if (!issuer.isCurrent(claims)) return this.close('expired')
    const revocation = rooms.revocationOf(claims.room)
    if (revocation) return this.close('revoked', revocation)
    const refusal = settings.admission?.refusalOf(claims.room, credentials, this.caller.guesses)
    // Whoever has the link of a room in use was invited by someone who was let in.
    if (refusal && !rooms.isInUse(claims.room)) return this.close(refusal)
    if (!rooms.canOpen(claims.room)) return this.close('busy')
    const room = rooms.enter(claims.room)
    const { channel, subject, role } = claims
    if (!room.hasSpaceFor(channel)) return this.close('over-limit')

    const occupant: Occupant = {
      member: { channel, subject, role, mesh: canLink ? room.meshPlaceFor(channel) : 'unable', isVisiting },
      deliver: (data, expendable) => this.deliver(data, expendable),
      close: (reason, notice) => this.close(reason, notice),
    }
    this.place = { room, occupant, since: ports.clock.now() }
    this.activate(claims)
    this.heartbeat.set(HEARTBEAT_MILLISECONDS)
    this.report({ event: 'joined', offline_ms: offlineFor })
    // Before anything is sent, since that can close this channel, which must then find a place to give up.
    room.add(occupant)
    const members = [...room.othersThan(channel), occupant.member]
    const replay = replayFor(this.requester(claims, room), cursor, ports)
    if (refusal) this.givePass(claims.room)
    this.send({
      type: 'welcome',
      replay,
      epoch: room.log.epoch,
      members,
      relay: settings.relay,
      held: rooms.held?.welcome(claims.room, subject),
      iceServers: this.newIceServers() ?? [],
    })
  }

  /** Closes the room, or keeps it closed. The answer is the revocation that holds, which is the first that came. */
  private revoke({ revocation, home, ...credentials }: Of<ClientMessage, 'revoke'>): void {
    const { rooms, settings } = this.context
    const { room, guesses, revocations } = this.caller
    if (!isRevokedByOwner(room, revocation)) return this.close('invalid')
    const refusal = settings.admission?.refusalOf(home ?? room, credentials, guesses)
    if (refusal && !rooms.isInUse(room)) return this.close(refusal)
    if (revocation.next && !home) this.givePass(revocation.next.room)
    this.close('revoked', rooms.revoke(room, revocation, revocations))
  }

  private givePass(room: string): void {
    const pass = this.context.settings.admission?.passFor(room)
    if (pass) this.send({ type: 'pass', room, pass })
  }

  private renew(token: Uint8Array): void {
    const [held, next] = [this.claims, this.context.issuer.read(token, this.id)]
    if (!held || next?.channel !== held.channel || next.role !== held.role) return this.close('invalid')
    this.activate(next)
    this.report({ event: 'renewed' })
  }

  private activate(claims: Claims): void {
    this.lease = { state: 'active', claims }
    if (claims.expires === Infinity) this.deadline.clear()
    else this.deadline.set(claims.expires + RENEWAL_GRACE_MILLISECONDS - this.context.ports.clock.now())
  }

  private request(request: Request): void {
    const { issuer, settings, ports } = this.context
    const { claims, place } = this
    if (!claims || !place) return this.close('invalid')
    const reason = issuer.isCurrent(claims) ? refusalOf(request, claims, settings) : 'expired'
    if (reason) this.refuse(reason, request)
    else serve(request, this.requester(claims, place.room), ports)
  }

  private refuse(reason: Refusal, request: Request): void {
    const operation = request.type === 'publish' ? request.operation : undefined
    // Presence comes many times a second, and its refusals would drown the log.
    if (request.type !== 'presence' && request.type !== 'look')
      this.report({ event: 'refused', reason, operation })
    this.send({ type: 'refused', reason, operation })
  }

  private requester(claims: Claims, room: Room): Requester {
    return {
      claims,
      room,
      held: this.context.rooms.held,
      giver: {
        address: this.caller.address ?? '',
        subject: claims.subject,
        isEditor: claims.role !== 'viewer',
      },
      viewKey: this.viewKey,
      send: (message) => this.send(message),
      report: (happening) => this.report(happening),
    }
  }

  private beat(): void {
    if (this.silentHeartbeats++ >= MAX_SILENT_HEARTBEATS) return this.close('idle')
    this.heartbeat.set(HEARTBEAT_MILLISECONDS)
    this.send({ type: 'ping' })
    const iceServers = this.newIceServers()
    if (iceServers) this.send({ type: 'ice', iceServers })
  }

  /** Null if this channel has them already. */
  private newIceServers(): string[] | null {
    const iceServers = this.context.settings.iceServers()
    if (iceServers.join() === this.iceServersGiven) return null
    this.iceServersGiven = iceServers.join()
    return iceServers
  }

  private runOutOfTime(): void {
    if (this.lease.state !== 'draining') return this.close(this.lease.state === 'active' ? 'expired' : 'idle')
    this.socket.destroy()
    this.socketClosed()
  }

  private send(message: ServerMessage): void {
    this.deliver(pack(message))
  }

  private deliver(data: Uint8Array, expendable?: Expendable): void {
    if (this.isMember && this.outbox.isOverflowing) this.close('too-slow')
    else this.outbox.send(data, expendable)
  }

  private report(happening: Happening): void {
    const { lease, claims } = this
    this.context.ports.report({
      board_id: this.caller.room,
      channel_id: claims?.channel ?? null,
      subject: claims?.subject ?? null,
      scope: claims?.role ?? null,
      lease_state: lease.state,
      last_sequence: this.place?.room.log.lastSequence ?? 0,
      close_reason: 'reason' in lease ? lease.reason : null,
      ...happening,
    })
  }
}
