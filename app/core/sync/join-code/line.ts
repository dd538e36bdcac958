import { Alarm } from '../../../../signaling/platform/clock'
import {
  JoinCodeReply,
  type JoinCodeCloseReason,
  type JoinCodeRequest,
} from '../../../../signaling/protocol/join-code'
import { HEARTBEAT_MILLISECONDS, PROTOCOL_VERSION } from '../../../../signaling/protocol/limits'
import { Greeting, type Of } from '../../../../signaling/protocol/messages'
import { pack, unpack } from '../../../../signaling/protocol/wire'
import type { Ports, Socket, SocketEvents } from '../ports'
import { ProcessWatch } from '../server/process-watch'

export interface JoinCodePorts extends Pick<Ports, 'clock' | 'random' | 'passes' | 'processAt'> {
  openCodeSocket(code: string, events: SocketEvents): Socket
}

/** `lost` is a socket that closed without a word. */
export type JoinCodeTrouble = JoinCodeCloseReason | 'lost'

interface LineEvents {
  message(message: Of<JoinCodeReply, 'open' | 'said' | 'gone'>): void
  ended(trouble: JoinCodeTrouble): void
}

/** The socket for one join code. Nothing is heard from it once it has ended or been closed. */
export class Line {
  private readonly socket: Socket
  private readonly silence: Alarm
  private processWatch?: ProcessWatch
  private state: 'calling' | 'open' | 'closed' = 'calling'

  constructor(
    private readonly ports: JoinCodePorts,
    private readonly code: string,
    private readonly first: Of<JoinCodeRequest, 'host' | 'knock'>,
    private readonly events: LineEvents,
  ) {
    this.silence = new Alarm(ports.clock, () => this.end('lost'))
    this.silence.set(HEARTBEAT_MILLISECONDS)
    this.socket = ports.openCodeSocket(code, {
      message: (data) => this.receive(data),
      closed: () => this.end('lost'),
    })
  }

  send(message: JoinCodeRequest): void {
    this.socket.send(pack(message))
  }

  close(): void {
    this.state = 'closed'
    this.silence.clear()
    this.socket.close()
  }

  end(trouble: JoinCodeTrouble): void {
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
      this.processWatch = new ProcessWatch(this.ports, `doors/${this.code}`, greeting.process, () =>
        this.end('lost'),
      )
      return greeting.version === PROTOCOL_VERSION ? this.send(this.first) : this.end('version')
    }
    const message = unpack(JoinCodeReply, data)
    if (!message) this.end('invalid')
    else if (message.type === 'closed') this.end(message.reason)
    else if (message.type === 'ping') this.beat()
    else this.events.message(message)
  }

  private beat(): void {
    this.send({ type: 'pong' })
    this.processWatch?.heartbeat()
  }
}
