import type { Duplex } from 'node:stream'
import type { WebSocket } from 'ws'
import type { Endpoint, Socket } from '../gateway/ports'
import { Alarm, systemClock } from '../platform/clock'
import { Allowance } from '../protocol/allowance'
import { frameBytes, frameOf, isTooLarge } from './ws-internals'
import { RATES, STRANGER_BYTES } from './limits'
import type { Holder, MemoryBudget } from './memory-budget'
import type { Visitor } from './visitors'

/** What a queued message or a received chunk costs beside its bytes, so that many tiny ones count too. */
const OVERHEAD_BYTES = 512
const BATCH_BYTES = 64 * 1024
/** A larger message is read a chunk at a time. */
const BYTES_PER_TURN = 64 * 1024

/** A WebSocket that keeps to the limits on rate and memory. ws itself limits only the size of one message. */
export class MeteredSocket implements Socket, Holder {
  private static readonly corked = new Set<MeteredSocket>()
  private readonly endpoint: Endpoint
  private readonly messages = new Allowance(RATES.messages, systemClock)
  private readonly bytes = new Allowance(RATES.bytes, systemClock)
  private readonly rest = new Alarm(systemClock, () => this.socket.resume())
  private queuedMessages = 0
  private incoming = { unparsed: 0, held: 0, lastChunk: 0 }
  private messagesInChunk = 0
  private isCutOff = false

  constructor(
    private readonly socket: WebSocket,
    private readonly stream: Duplex,
    private readonly visitor: Visitor,
    private readonly budget: MemoryBudget,
    connect: (socket: Socket) => Endpoint,
  ) {
    this.endpoint = connect(this)
    stream.prependListener('data', ({ length }: Buffer) => this.beforeChunk(length))
    stream.on('data', ({ length }: Buffer) => this.afterChunk(length))
    socket.on('message', (data: Buffer) => this.receive(data))
    for (const control of ['ping', 'pong']) socket.on(control, ({ length }: Buffer) => this.count(length))
    socket.on('error', (error) => this.endpoint.close(isTooLarge(error) ? 'over-limit' : 'invalid'))
    socket.on('close', () => {
      this.rest.clear()
      this.endpoint.socketClosed()
    })
  }

  get heldBytes(): number {
    return this.stream.destroyed ? 0 : this.backlog() + this.incoming.held + this.stream.readableLength
  }

  shed(): void {
    this.destroy()
    // The budget may have run out in the middle of a broadcast, which this room should finish first.
    queueMicrotask(() => this.endpoint.close('busy'))
  }

  /** All that a socket is sent in one turn of the event loop leaves in one system call. */
  send(data: Uint8Array): void {
    if (this.socket.readyState !== this.socket.OPEN) return
    const { corked } = MeteredSocket
    if (corked.size === 0) setImmediate(MeteredSocket.flushAll)
    if (!corked.has(this)) this.stream.cork()
    corked.add(this)
    this.queuedMessages++
    this.stream.write(frameOf(data), this.written)
    if (this.stream.writableLength >= BATCH_BYTES) {
      this.stream.uncork()
      this.stream.cork()
    }
    this.budget.mayHaveGrown(data.length + OVERHEAD_BYTES)
  }

  backlog(): number {
    return this.stream.writableLength + this.queuedMessages * OVERHEAD_BYTES
  }

  close(): void {
    this.socket.close(1000)
  }

  destroy(): void {
    this.isCutOff = true
    this.socket.terminate()
  }

  private static flushAll(): void {
    for (const { stream } of MeteredSocket.corked) stream.uncork()
    MeteredSocket.corked.clear()
  }

  private readonly written = (): void => void this.queuedMessages--

  private beforeChunk(length: number): void {
    const { incoming } = this
    incoming.lastChunk = length + OVERHEAD_BYTES
    incoming.unparsed += length
    incoming.held += incoming.lastChunk
  }

  private afterChunk(length: number): void {
    const messages = this.messagesInChunk
    this.messagesInChunk = 0
    this.budget.mayHaveGrown(length + (messages + 1) * OVERHEAD_BYTES)
    if (this.incoming.held > STRANGER_BYTES && !this.endpoint.isMember) return this.cutOff()
    const shared = this.visitor.isProxy ? 0 : this.visitor.messages.owe(Math.max(1, messages))
    // Node reads up to 2 MiB from each socket in one turn, and what is shed is not let go until the turn ends.
    const untilNextTurn = this.incoming.held > BYTES_PER_TURN ? 1 : 0
    const wait = Math.max(shared, this.bytes.owe(length), untilNextTurn)
    if (wait === 0 || this.isCutOff) return
    this.socket.pause()
    this.rest.set(wait)
  }

  private count(length: number): void {
    this.incoming.unparsed -= frameBytes(length)
    this.messagesInChunk++
    if (!this.messages.take()) this.cutOff()
  }

  private receive(data: Buffer): void {
    this.count(data.length)
    const { incoming } = this
    // ws keeps a whole chunk for as long as it has not parsed all of it.
    incoming.held = incoming.unparsed > 0 ? incoming.lastChunk : 0
    if (!this.isCutOff) this.endpoint.receive(data)
  }

  /** Says why and reads no more. The endpoint destroys a socket that does not finish closing. */
  private cutOff(): void {
    this.isCutOff = true
    this.rest.clear()
    this.socket.pause()
    this.endpoint.close('over-limit')
  }
}
