import { decode } from '@msgpack/msgpack'
import { WATCH_PATH } from '../../signaling/protocol/watch'

/** Content may be repeated or overtaken on its way. The handshake may not, as on any WebSocket. */
const SHUFFLED = new Set(['publish', 'entries', 'ack', 'frame', 'presence', 'replay'])

/** One direction of a connection: in order but for the faults that it is given, and held up while it is cut. */
class Wire {
  /** Bytes that wait for a line. */
  backlog = 0
  private lastArrival = 0
  private held = []

  constructor(
    private network,
    private isCut,
    /** The names of the sender and the receiver. */
    private ends,
    private machine?,
  ) {}

  /** Waits for its turn on the sender's line and then on the receiver's, which all their connections share. */
  carry(arrive, mayShuffle = () => false, bytes = 0) {
    const [from, to] = this.ends
    this.backlog += bytes
    this.network.queue(from, 'up', bytes, () =>
      this.network.queue(to, 'down', bytes, () => {
        this.backlog -= bytes
        this.travel(arrive, mayShuffle)
      }),
    )
  }

  private travel(arrive, mayShuffle) {
    const { clock, chance, faults } = this.network
    const delay = () => 1 + chance() * faults.delay
    const land = () => {
      this.held.push(arrive)
      this.flush()
    }
    if (chance() < faults.duplicate && mayShuffle()) clock.after(delay() * 4, land)
    if (chance() < faults.reorder && mayShuffle()) return clock.after(delay() * 4, land)
    this.lastArrival = Math.max(this.lastArrival, clock.now() + delay())
    clock.after(this.lastArrival - clock.now(), land)
  }

  flush() {
    if (this.isCut()) return this.network.blocked.add(this)
    for (const arrive of this.held.splice(0)) {
      if (this.machine) this.machine.run(arrive)
      else arrive()
    }
  }
}

export class FakeNetwork {
  gateway = null
  watches = null
  /** Names the process behind each room, as a proxy's would be. */
  processOf = null
  readonly blocked = new Set()
  readonly sockets = new Set()
  readonly links = new Set()
  /** Every message that a server has received. */
  readonly overheard = []
  /** Bytes that members have sent, by any path. */
  carried = 0
  readonly sentBy = new Map()
  private lines = new Map()
  private cuts = new Set()
  private offers = new Map()

  constructor(
    readonly clock,
    readonly chance,
    public faults = { delay: 10, duplicate: 0, reorder: 0, loss: 0 },
  ) {}

  isCut = (a, b) => this.cuts.has(`${a}|${b}`)

  /** Limits a member's line, in bytes a second. `faults.bandwidth` limits everyone's. */
  limit(name, { up, down }: { up?: number; down?: number }) {
    Object.assign(this.lineOf(name, 'up'), { rate: up })
    Object.assign(this.lineOf(name, 'down'), { rate: down })
  }

  private lineOf(name, way) {
    const key = `${name} ${way}`
    if (!this.lines.has(key)) this.lines.set(key, { rate: undefined, freeAt: 0, waiting: [] })
    return this.lines.get(key)
  }

  queue(name, way, bytes, leave) {
    if (way === 'up') this.sentBy.set(name, (this.sentBy.get(name) ?? 0) + bytes)
    const line = this.lineOf(name, way)
    const rate = name === 'server' ? Infinity : (line.rate ?? this.faults.bandwidth ?? Infinity)
    if (rate === Infinity && line.waiting.length === 0) return leave()
    line.freeAt = Math.max(line.freeAt, this.clock.now()) + (bytes * 1000) / rate
    line.waiting.push(leave)
    this.clock.after(line.freeAt - this.clock.now(), () => line.waiting.shift()())
  }

  /** Between two members, or one and the `server`. */
  cut(a, b) {
    this.cuts.add(`${a}|${b}`).add(`${b}|${a}`)
  }

  mend(a?, b?) {
    if (a === undefined) this.cuts.clear()
    this.cuts.delete(`${a}|${b}`)
    this.cuts.delete(`${b}|${a}`)
    const wires = [...this.blocked]
    this.blocked.clear()
    for (const wire of wires) wire.flush()
  }

  /** The server's process is gone, without a word to anyone. */
  crash() {
    this.gateway = null
    for (const socket of [...this.sockets]) socket.end()
  }

  openSocket(name, machine, room, events) {
    const isCut = () => this.isCut(name, 'server')
    const [up, down] = [
      new Wire(this, isCut, [name, 'server']),
      new Wire(this, isCut, ['server', name], machine),
    ]
    const isContent = (data) => () => SHUFFLED.has(decode(data).type)
    let channel = null
    let isOpen = true
    let isHeard = true
    const hangUp = () => {
      if (!this.sockets.delete(socket)) return
      down.carry(() => {
        if (isHeard) events.closed()
        isHeard = false
      })
      isOpen = false
    }
    const end = () => {
      hangUp()
      up.carry(() => channel?.socketClosed())
    }
    const socket = {
      name,
      /** As if the client's goodbye were lost. */
      closesSilently: false,
      end,
      send: (data) =>
        up.carry(
          () => {
            if (!channel || !isOpen) return
            this.overheard.push(data)
            this.carried += data.length
            channel.receive(data)
          },
          isContent(data),
          data.length,
        ),
      backlog: () => up.backlog,
      close: () => socket.closesSilently || up.carry(end),
    }
    this.sockets.add(socket)
    up.carry(() => {
      if (!this.gateway || !isOpen) return hangUp()
      const send = (data) =>
        isOpen && down.carry(() => isHeard && events.message(data), isContent(data), data.length)
      const served = { send, backlog: () => down.backlog, close: end, destroy: end }
      channel =
        room === WATCH_PATH
          ? this.watches.connect(served, { process: this.processOf?.(room) })
          : this.gateway.connect(served, room, { address: name })
    })
    return socket
  }

  /** The two ends find each other through the offer and answer, as real ones do. */
  openLink(name, machine, isInitiator, events) {
    const id = `link-${this.offers.size}`
    const end = { name, machine, events, other: null, wire: null }
    this.offers.set(id, end)
    this.links.add(end)
    const tell = (task) => machine.after(1, () => this.links.has(end) && task())
    const toOther = (task, mayShuffle?, bytes?) =>
      end.wire?.carry(() => this.links.has(end.other) && task(end.other.events), mayShuffle, bytes)
    const join = (from, to) => {
      from.other = to
      from.wire = new Wire(this, () => this.isCut(from.name, to.name), [from.name, to.name], to.machine)
      from.wire.carry(() => this.links.has(to) && to.events.opened())
    }
    end.drop = () => {
      tell(events.closed)
      toOther((other) => other.closed())
    }
    tell(events.started)
    if (isInitiator) tell(() => events.signal({ kind: 'offer', data: id }))
    return {
      signal: ({ kind, data }) => {
        const other = this.offers.get(data)
        if (kind === 'offer') tell(() => events.signal({ kind: 'answer', data: id }))
        else if (!end.other && this.links.has(other) && !this.isCut(name, other.name)) {
          join(end, other)
          join(other, end)
        }
      },
      send: (data) => {
        this.carried += data.length
        toOther(
          (other) => other.message(data),
          () => true,
          data.length,
        )
      },
      sendLossy: (data) =>
        this.chance() >= this.faults.loss &&
        toOther(
          (other) => other.message(data),
          () => true,
          data.length,
        ),
      close: () => {
        toOther((other) => other.closed())
        this.links.delete(end)
      },
    }
  }
}
