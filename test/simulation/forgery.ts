import { decode } from '@msgpack/msgpack'
import * as Y from 'yjs'
import { deviceFrom } from '../../app/core/access/device'
import { sealEnvelope } from '../../app/core/access/envelope'
import { revocationFor } from '../../app/core/access/new-revocation'
import { leaseStatement } from '../../signaling/protocol/proof'
import { pack } from '../../signaling/protocol/wire'
import { Machine } from './clock'
import { ownerAccess } from './world'

export const FORGED = 'forged'
export const STRANGER = deviceFrom(new Uint8Array(32).fill(66))

function forgedUpdate() {
  const doc = new Y.Doc()
  doc.clientID = 666
  doc.getMap('shapes').set(FORGED, true)
  return Y.encodeStateAsUpdate(doc)
}

/** Envelopes that someone with a view link, who also saw the edit key's public half, could put together. */
export function forgeries(world, viewerAccess) {
  const contents = { kind: 'change', update: forgedUpdate() }
  const { viewer } = viewerAccess
  const { editor } = world.access
  const stolenName = { ...editor, signer: { publicKey: editor.signer.publicKey, sign: viewer.signer.sign } }
  return [
    () => sealEnvelope({ ...viewerAccess, editor: viewer }, contents, world.random),
    () => sealEnvelope({ ...viewerAccess, editor: stolenName }, contents, world.random),
    () => sealEnvelope({ ...viewerAccess, editor: ownerAccess(2).editor }, contents, world.random),
    () => sealEnvelope(ownerAccess(2), contents, world.random),
    // The edit key of a room that has since been reset.
    () =>
      viewerAccess.room === world.access.room
        ? world.random(200)
        : sealEnvelope(world.access, contents, world.random),
  ]
}

const pick = (world, list) => list[Math.floor(world.chance() * list.length)]

/** Offers the server an envelope as if it were the whole board, and made all that is held needless. */
export function offerToHold({ connection, room }, envelope) {
  const { copy, head } = room.keeper.log.summary
  const claim = { copy, after: head, isWhole: false, state: 'false', replaces: 0 }
  connection.send({ type: 'held-put', id: 0, claim, size: envelope.length, at: 0, data: envelope })
}

/** A viewer's altered client tries every path, with a forged envelope or with a true one that it replays. */
export function forgeAsViewer(world, member) {
  const { session, access } = member.seat
  const replayed = pick(world, member.envelopeStoreFor(access.room).envelopes)
  const envelope = replayed && world.chance() < 0.25 ? replayed : pick(world, forgeries(world, access))()
  session.connection.send({ type: 'publish', operation: 1_000_000 + world.events.length, envelope })
  offerToHold(session, envelope)
  const terms = { kept: new Map(), removed: [], epoch: 'any', doc: member.doc }
  const revocation = revocationFor({ ...access, owner: access.viewer }, access, terms, world.random)
  const socket = world.network.openSocket(member.name, member.machine, access.room, {
    message: () => socket.send(pack({ type: 'revoke', revocation })),
    closed() {},
  })
  for (const peer of session.room.roster.all()) {
    peer.send(
      world.chance() < 0.5
        ? { type: 'envelope', data: envelope }
        : { type: 'answer', envelopes: [envelope], held: [], isWhole: true },
    )
  }
}

/** Someone who knows the room's id and has overheard its traffic, but holds none of its keys. */
export function forgeAsStranger(world, room) {
  const own = ownerAccess(2).editor
  const deviceKey = STRANGER.signer.publicKey
  const overheard = world.network.overheard.slice(0, 40).map((data) => decode(data))
  const trick = Math.floor(world.chance() * 4)
  const socket = world.network.openSocket('stranger', new Machine(world.clock), room, {
    closed() {},
    message(data) {
      const message = decode(data)
      const send = (reply) => reply && socket.send(pack(reply))
      if (message.type === 'lease')
        send({ type: 'join', token: message.token, cursor: null, canLink: false, offlineFor: null })
      if (message.type === 'welcome') send({ type: 'publish', operation: 1, envelope: world.random(200) })
      if (message.type !== 'challenge') return
      const signed = leaseStatement(room, message.challenge, deviceKey, 'x')
      const signatures = {
        roleSignature: own.signer.sign(signed),
        deviceSignature: STRANGER.signer.sign(signed),
      }
      const chain = trick === 0 ? own.chain : world.access.editor.chain
      if (trick < 2) send({ type: 'prove', chain, deviceKey, tab: 'x', ...signatures })
      else send(overheard.find(({ type }) => type === (trick === 2 ? 'prove' : 'join')))
    },
  })
}
