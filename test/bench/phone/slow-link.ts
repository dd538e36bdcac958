import { once } from 'node:events'
import { connect, createServer, type Socket } from 'node:net'

const PACKET_BYTES = 1460

/** One direction of a link. Its connections take turns, a packet each. */
class Lane {
  private readonly queues = new Map<Socket, { packet: Buffer | null; due: number }[]>()
  private freeAt = 0

  constructor(
    private readonly bytesPerMillisecond: number,
    private readonly delay: number,
  ) {}

  /** Nothing passes before `openAt`, when the connection's handshake would be over. */
  carry(from: Socket, to: Socket, openAt: number): void {
    const queue = []
    const add = (packet) => queue.push({ packet, due: Math.max(performance.now(), openAt) + this.delay })
    this.queues.set(to, queue)
    from.on('data', (data: Buffer) => {
      for (let at = 0; at < data.length; at += PACKET_BYTES) add(data.subarray(at, at + PACKET_BYTES))
    })
    from.on('close', () => add(null)).on('error', () => {})
  }

  deliver(now: number): void {
    while (this.freeAt <= now) {
      const [to, queue] = [...this.queues].find(([, [first]]) => first?.due <= now) ?? []
      if (!to) return
      const { packet, due } = queue.shift()
      this.queues.delete(to)
      if (!packet) to.end()
      else {
        this.queues.set(to, queue)
        this.freeAt = Math.max(this.freeAt, due) + packet.length / this.bytesPerMillisecond
        to.write(packet)
      }
    }
  }
}

/** A thin link with a round trip, in front of servers on loopback. Unlike the browser's own, it treats sockets too. */
export class SlowLink implements Disposable {
  private readonly lanes: Lane[]
  private readonly timer: NodeJS.Timeout
  private readonly stops: (() => unknown)[] = []

  constructor(
    megabits: number,
    private readonly roundTrip: number,
  ) {
    this.lanes = [0, 1].map(() => new Lane(megabits * 125, roundTrip / 2))
    this.timer = setInterval(() => this.lanes.forEach((lane) => lane.deliver(performance.now())), 1)
  }

  /** The same address, by way of this link. */
  async to(address: string): Promise<string> {
    const url = new URL(address)
    const port = Number(url.port)
    const server = createServer({ noDelay: true }, (near) => {
      const far = connect({ host: '127.0.0.1', port, noDelay: true })
      const openAt = performance.now() + this.roundTrip
      this.lanes[0].carry(near, far, openAt)
      this.lanes[1].carry(far, near, openAt)
      this.stops.push(() => [near.destroy(), far.destroy()])
    }).listen(0, '127.0.0.1')
    this.stops.push(() => server.close())
    await once(server, 'listening')
    url.port = String(server.address().port)
    return url.href
  }

  [Symbol.dispose](): void {
    clearInterval(this.timer)
    for (const stop of this.stops) stop()
  }
}
