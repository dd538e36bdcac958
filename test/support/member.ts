import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { WebSocket } from 'ws'
import { deviceFrom } from '../../app/core/access/device'
import type { Access } from '../../app/core/access/keys'
import type { ClientMessage } from '../../signaling/protocol/client-messages'
import { ServerMessage, type Cursor, type Of } from '../../signaling/protocol/messages'
import { channelOf, leaseStatement } from '../../signaling/protocol/proof'
import { pack, unpack } from '../../signaling/protocol/wire'
import type { TestServer } from './server'

/** Speaks the protocol by hand, so that a test can say what the app never would. */
export class Member {
  readonly device = deviceFrom(randomBytes(32))
  readonly channel = channelOf(this.device.signer.publicKey, 'tab')
  readonly socket: WebSocket
  readonly tokens: Uint8Array[] = []
  welcome?: Of<ServerMessage, 'welcome'>
  private readonly inbox: ServerMessage[] = []
  private challenge?: Uint8Array

  constructor(
    server: TestServer,
    private readonly access: Access,
    headers: Record<string, string> = {},
  ) {
    this.socket = new WebSocket(`ws://127.0.0.1:${server.port}/rooms/${access.room}`, { headers })
    this.socket.on('message', (data: Buffer) => this.inbox.push(unpack(ServerMessage, data)!))
    this.socket.on('error', () => this.socket.terminate())
  }

  send(message: ClientMessage): void {
    this.socket.send(pack(message))
  }

  /** Takes the oldest unread message of one of these types. */
  async next<Type extends ServerMessage['type']>(...types: Type[]): Promise<Of<ServerMessage, Type>> {
    for (;;) {
      const index = this.inbox.findIndex(({ type }) => types.includes(type as Type))
      if (index >= 0) return this.inbox.splice(index, 1)[0] as Of<ServerMessage, Type>
      await once(this.socket, 'message')
    }
  }

  /** Null if the server refuses. */
  async askForToken(): Promise<Uint8Array | null> {
    this.challenge ??= (await this.next('challenge')).challenge
    const { room, own } = this.access
    const deviceKey = this.device.signer.publicKey
    const signed = leaseStatement(room, this.challenge, deviceKey, 'tab')
    const [roleSignature, deviceSignature] = [own.signer.sign(signed), this.device.signer.sign(signed)]
    this.send({ type: 'prove', chain: own.chain, deviceKey, tab: 'tab', roleSignature, deviceSignature })
    const answer = await this.next('lease', 'refused')
    if (answer.type === 'refused') return null
    this.challenge = answer.challenge
    this.tokens.push(answer.token)
    return answer.token
  }

  async join(cursor: Cursor | null = null, offlineFor: number | null = null): Promise<this> {
    this.send({ type: 'join', token: (await this.askForToken())!, cursor, canLink: false, offlineFor })
    this.welcome = await this.next('welcome')
    return this
  }

  publish(operation: number, envelope: Uint8Array): Promise<Of<ServerMessage, 'ack' | 'refused'>> {
    this.send({ type: 'publish', operation, envelope })
    return this.next('ack', 'refused')
  }
}
