import { createPrivateKey, createPublicKey, randomBytes, sign } from 'node:crypto'
import { once } from 'node:events'
import { WebSocket } from 'ws'
import { ServerMessage } from '../../../signaling/protocol/messages'
import { leaseStatement, roomOf } from '../../../signaling/protocol/proof'
import { pack, unpack } from '../../../signaling/protocol/wire'

export const MEMBERS_PER_ROOM = 5
/** About a sticky note or a short stroke, sealed. */
const ENVELOPE = randomBytes(400)
const PKCS8_HEAD = Buffer.from('302e020100300506032b657004220420', 'hex')

/** Node's own signatures, so that one process can stand in for thousands of devices. */
function newKey() {
  const key = createPrivateKey({
    key: Buffer.concat([PKCS8_HEAD, randomBytes(32)]),
    format: 'der',
    type: 'pkcs8',
  })
  const publicKey = Buffer.from(createPublicKey(key).export({ format: 'jwk' }).x!, 'base64url')
  return { publicKey, sign: (statement: Uint8Array) => sign(null, statement, key) }
}

function newRoom() {
  const editKey = newKey()
  const chain = { keys: [randomBytes(32), editKey.publicKey], above: randomBytes(16) }
  return { editKey, chain, id: roomOf(chain) }
}

/** An editor who speaks the protocol by hand. The same one can visit a bare server, which needs no handshake. */
export class Person {
  private readonly device = newKey()
  private socket!: WebSocket
  private operation = 0
  /** Called for each message that is as long as an envelope. */
  onEnvelope = () => {}

  constructor(private readonly room: ReturnType<typeof newRoom>) {}

  connect(port: number, isBare: boolean): Promise<unknown> {
    const socket = (this.socket = new WebSocket(`ws://127.0.0.1:${port}/rooms/${this.room.id}`, {
      perMessageDeflate: false,
    }))
    return new Promise((resolve, reject) => {
      let isIn = isBare
      socket.on('error', reject).on('close', () => reject(new Error('A connection was closed.')))
      if (isBare) socket.on('open', resolve)
      socket.on('message', (data: Buffer) => {
        if (isIn && data.length >= ENVELOPE.length) return this.onEnvelope()
        // Only a ping is this short.
        if (isIn) return data.length < 12 && socket.send(pack({ type: 'pong' }))
        isIn = this.answer(unpack(ServerMessage, data)!)
        if (isIn) resolve(null)
      })
    })
  }

  publish(): void {
    this.socket.send(pack({ type: 'publish', operation: ++this.operation, envelope: ENVELOPE }))
  }

  drop(): Promise<unknown> {
    this.socket.terminate()
    return this.socket.readyState === WebSocket.CLOSED ? Promise.resolve() : once(this.socket, 'close')
  }

  get isConnected(): boolean {
    return this.socket.readyState === WebSocket.OPEN
  }

  /** True once it has been welcomed. */
  private answer(message: ServerMessage): boolean {
    const { room, device, socket } = this
    if (message.type === 'lease')
      socket.send(
        pack({ type: 'join', token: message.token, cursor: null, canLink: false, offlineFor: null }),
      )
    if (message.type !== 'challenge') return message.type === 'welcome'
    const signed = leaseStatement(room.id, message.challenge, device.publicKey, 'tab')
    const signatures = { roleSignature: room.editKey.sign(signed), deviceSignature: device.sign(signed) }
    socket.send(
      pack({ type: 'prove', chain: room.chain, deviceKey: device.publicKey, tab: 'tab', ...signatures }),
    )
    return false
  }
}

export const newCrowd = (rooms: number): Person[][] =>
  Array.from({ length: rooms }, newRoom).map((room) =>
    Array.from({ length: MEMBERS_PER_ROOM }, () => new Person(room)),
  )
