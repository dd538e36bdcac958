import { equalFlat } from 'lib0/object'
import { Alarm } from '../../../signaling/platform/clock'
import { HEARTBEAT_MILLISECONDS, PROTOCOL_VERSION } from '../../../signaling/protocol/limits'
import {
  WATCH_LIMITS,
  WATCH_PATH,
  WatchReply,
  type Call,
  type Report,
  type WatchRequest,
} from '../../../signaling/protocol/watch'
import { pack, unpack } from '../../../signaling/protocol/wire'
import { backoff } from '../sync/backoff'
import type { Ports, Socket, SocketEvents } from '../sync/ports'
import { ProcessWatch } from '../sync/server/process-watch'
import type { Standing } from './standing'

const SILENCE_MILLISECONDS = HEARTBEAT_MILLISECONDS * 3
const BETWEEN_MESSAGES_MILLISECONDS = 50
/** The longest backoff is then about 8 s, which leaves most of a minute for the visits after a restart. */
const MAX_BACKOFF_STEP = 4

export interface WatchPorts extends Pick<Ports, 'clock' | 'random' | 'processAt'> {
  /** Opens a socket to the server's `WATCH_PATH`. */
  openWatch(events: SocketEvents): Socket
}

/** The one socket on which a device says how its boards stand, and hears which are worth a visit. */
export class Watch {
  /** The milliseconds that the server wants between visits. Null while none can be made. */
  pause: number | null = null
  /** Counts the connections. A new one may lead to a server that has forgotten everything. */
  connections = 0
  connectedAt = -Infinity
  /** The server's process, which it names only behind a proxy. */
  process?: string
  private readonly standings = new Map<string, Standing>()
  private readonly calls = new Map<string, Call>()
  private readonly unsent = new Set<string>()
  /** Tags that are reported once and then forgotten. */
  private readonly parting = new Set<string>()
  private socket: Socket | null = null
  private processWatch: ProcessWatch | null = null
  private attempt = 0
  private readonly retry: Alarm
  private readonly silence: Alarm
  private readonly sending: Alarm

  constructor(
    private readonly ports: WatchPorts,
    private readonly onChange: () => void = () => {},
  ) {
    this.retry = new Alarm(ports.clock, () => this.open())
    this.silence = new Alarm(ports.clock, () => this.fail())
    this.sending = new Alarm(ports.clock, () => this.sendSome())
  }

  /** What the server says of a board. Missing until it has answered the latest report. */
  callFor(tag: string): Call | undefined {
    return this.calls.get(tag)
  }

  report(standing: Standing): void {
    const { tag } = standing
    if (equalFlat(standing, this.standings.get(tag) ?? {})) return
    this.standings.set(tag, standing)
    this.noteUnsent(tag)
  }

  /** Leaves a last word on a board that is not watched from here, which its watchers then hear as news. */
  reportOnce(standing: Standing): void {
    this.parting.add(standing.tag)
    this.report(standing)
  }

  /** Stops watching every board but these. */
  keepOnly(tags: ReadonlySet<string>): void {
    for (const tag of this.standings.keys()) if (!tags.has(tag) && !this.parting.has(tag)) this.forget(tag)
    if (this.standings.size > 0 && !this.socket) this.retry.ensure(0)
  }

  stop(): void {
    if (this.pause !== null) this.sendSome()
    this.drop()
  }

  private forget(tag: string): void {
    this.standings.delete(tag)
    this.noteUnsent(tag)
  }

  private noteUnsent(tag: string): void {
    this.calls.delete(tag)
    this.unsent.add(tag)
    if (this.pause !== null) this.sending.ensure(0)
  }

  private sendSome(): void {
    const isForgotten = (tag: string): boolean => !this.standings.has(tag)
    // What is forgotten goes first, to make room.
    const forgotten = [...this.unsent].filter(isForgotten)
    const tags = (forgotten.length > 0 ? forgotten : [...this.unsent]).slice(0, WATCH_LIMITS.boardsPerMessage)
    const boards = tags.flatMap((tag): Report[] => {
      const standing = this.standings.get(tag)
      return standing ? [[tag, standing.mark, standing.place, standing.isLatest]] : []
    })
    if (tags.length > 0) this.send(boards.length > 0 ? { type: 'report', boards } : { type: 'forget', tags })
    for (const tag of tags) {
      this.unsent.delete(tag)
      if (this.parting.delete(tag)) this.forget(tag)
    }
    if (this.unsent.size > 0) this.sending.set(BETWEEN_MESSAGES_MILLISECONDS)
  }

  private send(request: WatchRequest): void {
    this.socket?.send(pack(request))
  }

  private open(): void {
    this.silence.set(HEARTBEAT_MILLISECONDS)
    const socket: Socket = this.ports.openWatch({
      message: (data) => this.socket === socket && this.receive(data),
      closed: () => this.socket === socket && this.fail(),
    })
    this.socket = socket
  }

  private drop(): void {
    this.socket?.close()
    this.socket = this.pause = this.processWatch = null
    this.calls.clear()
    for (const alarm of [this.retry, this.silence, this.sending]) alarm.clear()
  }

  private fail(): void {
    this.drop()
    this.retry.set(backoff(Math.min(++this.attempt, MAX_BACKOFF_STEP), this.ports.random))
  }

  private receive(data: Uint8Array): void {
    const reply = unpack(WatchReply, data)
    if (!reply) return this.fail()
    this.silence.set(SILENCE_MILLISECONDS)
    if (reply.type === 'calls') {
      for (const call of reply.calls)
        if (this.standings.has(call.tag) && !this.unsent.has(call.tag)) this.calls.set(call.tag, call)
    } else if (reply.type === 'ping') {
      this.attempt = 0
      this.pause = reply.pause
      this.send({ type: 'pong' })
      this.processWatch?.heartbeat()
    } else if (reply.version === PROTOCOL_VERSION && reply.hasRelay) this.begin(reply.pause, reply.process)
    else {
      // No visit could work, until the server is started in another way.
      this.drop()
      this.retry.set(10 * 60_000)
    }
    this.onChange()
  }

  private begin(pause: number, process?: string): void {
    const { socket } = this
    this.pause = pause
    this.process = process
    this.connections++
    this.connectedAt = this.ports.clock.now()
    this.processWatch = new ProcessWatch(this.ports, WATCH_PATH, process, () => {
      if (this.socket === socket) this.fail()
    })
    this.unsent.clear()
    for (const [tag, standing] of this.standings) {
      // A visit from before this connection says nothing of what the room has now.
      if (standing.place === 'away' && !this.parting.has(tag))
        this.standings.set(tag, { ...standing, isLatest: false })
      this.noteUnsent(tag)
    }
  }
}
