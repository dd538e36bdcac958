import { decode } from '@msgpack/msgpack'
import { randomBytes } from '@noble/hashes/utils.js'
import { WebSocket } from 'ws'
import * as Y from 'yjs'
import { deviceFrom } from '../../../app/core/access/device'
import { sealEnvelope } from '../../../app/core/access/envelope'
import type { Access } from '../../../app/core/access/keys'
import { Board } from '../../../app/core/board/board'
import { senderFor } from '../../../app/core/sync/identity'
import { Peer } from '../../../app/core/sync/peers/peer'
import { Pipes } from '../../../app/core/sync/peers/pipes'
import { Presence } from '../../../app/core/sync/presence/presence'
import { answer } from '../../../app/core/sync/repair/answer-peer'
import { Publisher } from '../../../app/core/sync/server/publisher'
import { systemClock as clock } from '../../../signaling/platform/clock'
import { HALL_MEMBERS } from '../../../signaling/protocol/hall'
import { leaseStatement } from '../../../signaling/protocol/proof'
import { pack } from '../../../signaling/protocol/wire'
import { estimateWidth } from '../../support/estimate-width'
import type { HeadlessMember } from '../../support/headless-member'

const PORTS = { clock, random: randomBytes, openLink: null }
const COLORS = ['blue', 'green', 'red', 'orange']
const READ = new Set(['challenge', 'lease', 'welcome', 'joined', 'frame', 'ping', 'closed', 'refused'])

/** Every message starts with its type. */
const typeOf = (data: Buffer) => data.toString('latin1', 7, 7 + (data[6] & 31))

export interface Venue {
  readonly port: number
  readonly access: Access
  /** A whole member, whose copy of the board the stand-ins speak for. */
  readonly host: HeadlessMember
  /** An entry for each stand-in who is in. */
  readonly seats: { path: 'relay' }[]
  readonly channels: Set<string>
  readonly troubles: string[]
}

/** An editor who sends with the app's own code, but only counts the presence and changes that it is sent. */
export class StandIn {
  readonly board: Board
  readonly presence: Presence
  readonly identity
  bytes = 0
  published = 0
  cursorsSent = 0
  private socket!: WebSocket
  private readonly self
  private readonly publisher: Publisher
  private readonly pipes = new Pipes(PORTS)
  /** The whole members, who may ask for the board. */
  private readonly peers = new Map<string, Peer>()

  constructor(
    private readonly venue: Venue,
    seat: number,
  ) {
    const { access, host, seats, channels } = venue
    const profile = { name: `Guest ${seat}`, color: COLORS[seat % COLORS.length] }
    const isHall = () => seats.length >= HALL_MEMBERS
    this.identity = { access, device: deviceFrom(randomBytes(32)), tab: 'tab' }
    this.self = { ...senderFor(this.identity), mesh: 'unable' }
    channels.add(this.self.channel)
    const world = {
      contentKey: access.contentKey,
      self: this.self,
      isHall,
      peers: () => seats,
      profile: () => profile,
      holding: () => ({ digest: host.session.digest(), isSaved: true, hasBoard: true, isNewcomer: true }),
      toServer: (message) => this.send(message),
      faded() {},
    }
    this.presence = new Presence(world, PORTS)
    this.publisher = new Publisher(
      { seal: (contents) => sealEnvelope(access, contents, randomBytes) },
      { publish: (envelope) => this.send({ type: 'publish', operation: ++this.published, envelope }) },
      {
        all: () => seats,
        get isHall() {
          return isHall()
        },
      },
      clock,
    )
    const author = () => ({ device: this.self.subject, name: profile.name, at: Date.now() })
    this.board = new Board(new Y.Doc(), { measure: estimateWidth, author })
    this.board.doc.on('update', (update) => this.publisher.publish(update, true))
  }

  join(): Promise<void> {
    const { port, access, troubles } = this.venue
    this.socket = new WebSocket(`ws://127.0.0.1:${port}/rooms/${access.room}`, { perMessageDeflate: false })
    return new Promise((resolve, reject) => {
      this.socket.on('error', reject).on('close', () => reject(new Error(`Turned away: ${troubles.at(-1)}`)))
      this.socket.on('message', (data: Buffer) => {
        // With the WebSocket's header.
        this.bytes += data.length + 4
        const type = typeOf(data)
        if (READ.has(type)) this.receive(decode(data))
        if (type === 'welcome') resolve()
      })
    })
  }

  send(message): void {
    if (message.spot) this.cursorsSent++
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(pack(message))
  }

  flush(): void {
    this.publisher.flush()
  }

  leave(): void {
    this.presence.stop()
    this.pipes.close()
    this.socket?.terminate()
  }

  private receive(message): void {
    const { type } = message
    if (type === 'challenge') this.prove(message.challenge)
    else if (type === 'lease')
      this.send({ type: 'join', token: message.token, cursor: null, canLink: false, offlineFor: null })
    else if (type === 'ping') this.send({ type: 'pong' })
    else if (type === 'joined') this.presence.greet(this.peerFor(message.member), 'reply')
    else if (type === 'frame') this.peers.get(message.from)?.receiveFrame('relay', message.payload)
    else if (type === 'welcome') {
      this.venue.seats.push({ path: 'relay' })
      this.presence.greetHall()
    } else this.venue.troubles.push(`${type}: ${message.reason}`)
  }

  private prove(challenge: Uint8Array): void {
    const { access, device, tab } = this.identity
    const deviceKey = device.signer.publicKey
    const signed = leaseStatement(access.room, challenge, deviceKey, tab)
    const [roleSignature, deviceSignature] = [access.editor, device].map(({ signer }) => signer.sign(signed))
    this.send({ type: 'prove', chain: access.editor.chain, deviceKey, tab, roleSignature, deviceSignature })
  }

  private peerFor(member): Peer {
    const { host, channels } = this.venue
    const terms = { self: this.self, relay: 'auto', iceServers: [] }
    const isWhole = !channels.has(member.channel)
    const peer = new Peer(member, terms, this.pipes.to(isWhole ? member.channel : ''), this.identity, PORTS, {
      toServer: (message) => this.send(message),
      message: (asker, message, route) =>
        message.type === 'ask' && answer(asker, message, route, host.session.room.replica, true),
      pathChanged() {},
      progress() {},
      garbled: () => this.venue.troubles.push('garbled'),
    })
    peer.list(member, terms, 'answer')
    if (isWhole) this.peers.set(member.channel, peer)
    return peer
  }
}
