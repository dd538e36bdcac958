import { Alarm } from '../../../../signaling/platform/clock'
import { FromDoor, type DoorCloseReason, type ToDoor } from '../../../../signaling/protocol/join-code'
import { HEARTBEAT_MILLISECONDS, PROTOCOL_VERSION } from '../../../../signaling/protocol/limits'
import { Greeting, type Of } from '../../../../signaling/protocol/messages'
import { pack, unpack } from '../../../../signaling/protocol/wire'
import type { Ports, Socket, SocketEvents } from '../ports'
import { Route } from '../server/process-watch'

export interface DoorPorts extends Pick<Ports, 'clock' | 'random' | 'passes' | 'processAt'> {
  openDoor(code: string, events: SocketEvents): Socket
}

/** `lost` is a socket that closed without a word. */
export type DoorTrouble = DoorCloseReason | 'lost'

interface LineEvents {
  message(message: Of<FromDoor, 'open' | 'said' | 'gone'>): void
  ended(trouble: DoorTrouble): void
}

/** A socket to the door that a code names. Nothing is heard from it once it has ended or been closed. */
export class Line {
  private readonly socket: Socket
  private readonly silence: Alarm
  private route?: Route
  private state: 'calling' | 'open' | 'closed' = 'calling'

  constructor(
    private readonly ports: DoorPorts,
    private readonly code: string,
    private readonly first: Of<ToDoor, 'host' | 'knock'>,
    private readonly events: LineEvents,
  ) {
    this.silence = new Alarm(ports.clock, () => this.end('lost'))
    this.silence.set(HEARTBEAT_MILLISECONDS)
    this.socket = ports.openDoor(code, {
      message: (data) => this.receive(data),
      closed: () => this.end('lost'),
    })
  }

  send(message: ToDoor): void {
    this.socket.send(pack(message))
  }

  close(): void {
    this.state = 'closed'
    this.silence.clear()
    this.socket.close()
  }

  end(trouble: DoorTrouble): void {
    if (this.state === 'closed') return
    this.close()
    this.events.ended(trouble)
  }

  private receive(data: Uint8Array): void {
    if (this.state === 'closed') return
    this.silence.set(HEARTBEAT_MILLISECONDS * 3)
    const greeting = this.state === 'calling' && unpack(Greeting, data)
    if (greeting) {
      this.state = 'open'
      this.route = new Route(this.ports, `doors/${this.code}`, greeting.process, () => this.end('lost'))
      return greeting.version === PROTOCOL_VERSION ? this.send(this.first) : this.end('version')
    }
    const message = unpack(FromDoor, data)
    if (!message) this.end('invalid')
    else if (message.type === 'closed') this.end(message.reason)
    else if (message.type === 'ping') this.beat()
    else this.events.message(message)
  }

  private beat(): void {
    this.send({ type: 'pong' })
    this.route?.heartbeat()
  }
}
