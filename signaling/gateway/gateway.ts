import type { Holder } from '../guard/memory-budget'
import { Channel, type GatewayContext } from './channel'
import { Issuer } from './lease'
import type { Arrival, GatewayPorts, GatewaySettings, Socket } from './ports'
import { Rooms } from './rooms'

/** The whole server but for its sockets, clock and log, which are passed in. */
export class Gateway {
  private readonly context: GatewayContext
  private readonly channels = new Set<Channel>()
  private onDrained: (() => void) | null = null

  constructor(settings: GatewaySettings, ports: GatewayPorts) {
    const issuer = new Issuer(ports, Math.round(settings.leaseSeconds * 1000) || null)
    this.context = { settings, ports, issuer, rooms: new Rooms(settings, ports) }
  }

  get roomCount(): number {
    return this.context.rooms.size
  }

  get channelCount(): number {
    return this.channels.size
  }

  get heldBytes(): number {
    return this.context.rooms.held?.bytes ?? 0
  }

  get heldCount(): number {
    return this.context.rooms.held?.size ?? 0
  }

  get logs(): Holder[] {
    return this.context.rooms.logs
  }

  /** The caller passes the socket's messages, and its end, on to the channel. */
  connect(socket: Socket, room: string, arrival: Arrival = {}): Channel {
    const channel = new Channel(socket, { room, ...arrival }, this.context, () => {
      this.channels.delete(channel)
      if (this.channels.size === 0) this.onDrained?.()
    })
    this.channels.add(channel)
    if (this.onDrained) channel.close('shutdown')
    return channel
  }

  /** Drains every channel, and calls back when the last has closed. */
  shutDown(onDrained: () => void): void {
    this.onDrained = onDrained
    if (this.channels.size === 0) onDrained()
    for (const channel of [...this.channels]) channel.close('shutdown')
    this.context.rooms.forgetAll()
  }
}
