import { decode } from '@msgpack/msgpack'

/** Content may be repeated or overtaken on its way. The handshake may not, as on any WebSocket. */
const SHUFFLED = new Set(['publish', 'entry', 'ack', 'frame', 'presence', 'replay', 'snapshot'])

/** One direction of a connection: in order but for the faults that it is given, and held up while it is cut. */
class Wire {
  private lastArrival = 0
  private held = []

  constructor(
    private network,
    private isCut,
    private machine?,
  ) {}

  carry(arrive, mayShuffle = () => false) {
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
  readonly blocked = new Set()
  readonly sockets = new Set()
  readonly links = new Set()
  /** Every message that a server has received. */
  readonly overheard = []
  /** Bytes that members have sent, by any path. */
  carried = 0
  private cuts = new Set()
  private offers = new Map()

  constructor(
    readonly clock,
    readonly chance,
    public faults = { delay: 10, duplicate: 0, reorder: 0, loss: 0 },
  ) {}

  isCut = (a, b) => this.cuts.has(`${a}|${b}`)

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
    const [up, down] = [new Wire(this, isCut), new Wire(this, isCut, machine)]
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
        up.carry(() => {
          if (!channel || !isOpen) return
          this.overheard.push(data)
          this.carried += data.length
          channel.receive(data)
        }, isContent(data)),
      close: () => socket.closesSilently || up.carry(end),
    }
    this.sockets.add(socket)
    up.carry(() => {
      if (!this.gateway || !isOpen) return hangUp()
      const send = (data) => isOpen && down.carry(() => isHeard && events.message(data), isContent(data))
      channel = this.gateway.connect({ send, backlog: () => 0, close: end, destroy: end }, room)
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
    const toOther = (task, mayShuffle?) =>
      end.wire?.carry(() => this.links.has(end.other) && task(end.other.events), mayShuffle)
    const join = (from, to) => {
      from.other = to
      from.wire = new Wire(this, () => this.isCut(from.name, to.name), to.machine)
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
        )
      },
      sendLossy: (data) =>
        this.chance() >= this.faults.loss &&
        toOther(
          (other) => other.message(data),
          () => true,
        ),
      close: () => {
        toOther((other) => other.closed())
        this.links.delete(end)
      },
    }
  }
}
