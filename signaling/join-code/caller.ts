import type { Endpoint, Socket } from '../gateway/ports'
import {
  BACKLOG_BYTES,
  DRAIN_MILLISECONDS,
  INTRODUCTION_MILLISECONDS,
  MAX_SILENT_HEARTBEATS,
  MESSAGE_VALUES,
} from '../guard/limits'
import { Alarm, type Clock } from '../platform/clock'
import { JoinCodeRequest, type JoinCodeCloseReason, type JoinCodeReply } from '../protocol/join-code'
import { HEARTBEAT_MILLISECONDS } from '../protocol/limits'
import { pack, unpack } from '../protocol/wire'

/** What a caller has turned out to be: a host or a guest. */
export interface Part {
  hear(message: JoinCodeRequest): void
  leave(reason: JoinCodeCloseReason): void
}

/** One connection for a join code. Its first message decides whether it is the host or a guest. */
export class Caller implements Endpoint {
  readonly isMember = false
  private part: Part | null = null
  private isOpen = true
  private silentHeartbeats = 0
  private readonly alarm: Alarm

  constructor(
    private readonly socket: Socket,
    clock: Clock,
    private readonly introduce: (first: JoinCodeRequest) => Part | JoinCodeCloseReason,
    private readonly onClosed: () => void,
  ) {
    this.alarm = new Alarm(clock, () => this.beat())
    this.alarm.set(INTRODUCTION_MILLISECONDS)
  }

  receive(data: Uint8Array): void {
    if (!this.isOpen) return
    this.silentHeartbeats = 0
    const message = unpack(JoinCodeRequest, data, MESSAGE_VALUES)
    if (!message) return this.close('invalid')
    if (this.part) return message.type === 'pong' ? undefined : this.part.hear(message)
    const outcome = this.introduce(message)
    if (typeof outcome === 'string') return this.close(outcome)
    this.part = outcome
    this.alarm.set(HEARTBEAT_MILLISECONDS)
  }

  send(message: JoinCodeReply): void {
    if (!this.isOpen) return
    if (this.socket.backlog() > BACKLOG_BYTES.perSender) this.socket.destroy()
    else this.socket.send(pack(message))
  }

  close(reason: JoinCodeCloseReason): void {
    if (!this.isOpen) return
    this.send({ type: 'closed', reason })
    this.isOpen = false
    this.part?.leave(reason)
    this.alarm.set(DRAIN_MILLISECONDS)
    this.socket.close()
  }

  socketClosed(): void {
    if (this.isOpen) this.part?.leave('host-left')
    this.isOpen = false
    this.alarm.clear()
    this.onClosed()
  }

  private beat(): void {
    if (!this.isOpen) return this.socket.destroy()
    if (!this.part || this.silentHeartbeats++ >= MAX_SILENT_HEARTBEATS) return this.close('idle')
    this.alarm.set(HEARTBEAT_MILLISECONDS)
    this.send({ type: 'ping' })
  }
}
