import type { Endpoint, Socket } from '../gateway/ports'
import {
  BACKLOG_BYTES,
  DRAIN_MILLISECONDS,
  MAX_SILENT_HEARTBEATS,
  MESSAGE_VALUES,
  RATES,
} from '../guard/limits'
import type { Holder } from '../guard/memory-budget'
import { Alarm, type Clock } from '../platform/clock'
import { Allowance } from '../protocol/allowance'
import { HEARTBEAT_MILLISECONDS } from '../protocol/limits'
import { WATCH_LIMITS, WatchRequest, type Report, type WatchReply } from '../protocol/watch'
import { pack, unpack } from '../protocol/wire'

/** What one watched board costs the server. */
const BYTES_PER_BOARD = 600

/** What a watcher's requests go to. */
export interface WatchList {
  report(report: Report): void
  forget(tag: string): void
  pause(): number
  closed(): void
}

/** One connection that watches boards. It needs no lease, since only a board's members can work out its tag. */
export class Watcher implements Endpoint, Holder {
  readonly isMember = false
  private readonly tags = new Set<string>()
  private readonly reports: Allowance
  private readonly alarm: Alarm
  private isOpen = true
  private silentHeartbeats = 0

  constructor(
    private readonly socket: Socket,
    clock: Clock,
    private readonly list: WatchList,
  ) {
    this.reports = new Allowance(RATES.watchReports, clock)
    this.alarm = new Alarm(clock, () => this.beat())
    this.alarm.set(HEARTBEAT_MILLISECONDS)
  }

  get heldBytes(): number {
    return this.tags.size * BYTES_PER_BOARD
  }

  shed(): void {
    this.close()
  }

  receive(data: Uint8Array): void {
    if (!this.isOpen) return
    this.silentHeartbeats = 0
    const request = unpack(WatchRequest, data, MESSAGE_VALUES)
    if (!request) return this.close()
    if (request.type === 'forget') request.tags.forEach((tag) => this.forget(tag))
    if (request.type !== 'report') return
    if (!this.reports.take(request.boards.length)) return this.close()
    for (const report of request.boards) {
      if (this.tags.add(report[0]).size > WATCH_LIMITS.boards) return this.close()
      this.list.report(report)
    }
  }

  send(reply: WatchReply): void {
    if (!this.isOpen) return
    if (this.socket.backlog() > BACKLOG_BYTES.perSender) this.socket.destroy()
    else this.socket.send(pack(reply))
  }

  close(): void {
    if (!this.isOpen) return
    this.leave()
    this.alarm.set(DRAIN_MILLISECONDS)
    this.socket.close()
  }

  socketClosed(): void {
    this.leave()
    this.alarm.clear()
    this.list.closed()
  }

  private leave(): void {
    this.isOpen = false
    for (const tag of this.tags) this.forget(tag)
  }

  private forget(tag: string): void {
    if (this.tags.delete(tag)) this.list.forget(tag)
  }

  private beat(): void {
    if (!this.isOpen) return this.socket.destroy()
    if (this.silentHeartbeats++ >= MAX_SILENT_HEARTBEATS) return this.close()
    this.alarm.set(HEARTBEAT_MILLISECONDS)
    this.send({ type: 'ping', pause: this.list.pause() })
  }
}
