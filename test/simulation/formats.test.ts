import { sha256 } from '@noble/hashes/sha2.js'
import { concatBytes } from '@noble/hashes/utils.js'
import { describe, expect, test } from 'vitest'
import * as Y from 'yjs'
import { encrypt } from '../../app/core/access/cipher'
import { sealEnvelope } from '../../app/core/access/envelope'
import { FORMAT } from '../../app/core/board/document/format'
import { statement } from '../../signaling/protocol/proof'
import { World } from './world'

/** An envelope as the app of any format seals it. This layout may never change. */
function envelopeOf(world, format, kind: [number, string | number] = [0, 'change']) {
  const { editor, room, contentKey } = world.access
  const doc = new Y.Doc()
  doc.getMap('shapes').set('theirs', 1)
  const context = ['envelope', format, kind[1], room]
  const body = encrypt(contentKey, context, Y.encodeStateAsUpdate(doc), world.random)
  const signature = editor.signer.sign(statement('envelope', ...context, sha256(body)))
  return concatBytes(Uint8Array.of(format, kind[0]), editor.signer.publicKey, editor.above, signature, body)
}

describe.each([true, false])('with WebRTC %s', (hasWebRtc) => {
  async function room(role) {
    const world = new World()
    const [ana, ben] = [
      await world.join('Ana', 'owner', { hasWebRtc }),
      await world.join('Ben', role, { hasWebRtc }),
    ]
    await world.settle()
    const send = async (data) => {
      if (hasWebRtc) ana.session.room.roster.all()[0].send({ type: 'envelope', data })
      else ana.session.room.relay.publish(data)
      await world.pass(100)
    }
    return { world, ana, ben, send }
  }

  test('an envelope of format 1 still opens', async () => {
    const { world, ben, send } = await room('viewer')
    await send(envelopeOf(world, 1))
    expect([ben.shapes.size, ben.status.isOutdated]).toEqual([1, false])
  })

  test.each([[[0, 'change']], [[7, 7]]])(
    'one of a later format, of kind %j, is neither taken nor blamed',
    async (kind) => {
      const { world, ben, send } = await room('viewer')
      await send(envelopeOf(world, FORMAT + 1, kind))
      expect(ben.status).toMatchObject({ isOutdated: true, dropped: 0 })
      expect([ben.shapes.size, ben.envelopeStoreFor(world.access.room).envelopes]).toEqual([0, []])
    },
  )

  test('an outdated editor’s changes reach nobody, in the next room either', async () => {
    const { world, ana, ben, send } = await room('editor')
    await send(envelopeOf(world, FORMAT + 1))
    ben.shapes.set('mine', 1)
    await world.pass(60_000)
    void ana.membership.resetLinks([ben.device.subject])
    await world.pass(60_000)
    expect(ben.seat.access.room).not.toBe(world.access.room)
    expect([ana.shapes.size, ben.status.isOutdated]).toEqual([0, true])
  })

  test('a true envelope whose format byte was raised is only a forgery', async () => {
    const { world, ben, send } = await room('editor')
    await send(envelopeOf(world, FORMAT).with(0, FORMAT + 1))
    expect(ben.status).toMatchObject({ isOutdated: false, dropped: 1 })
  })

  test('the redo of a note’s creation is not refused by someone who lacks the first one', async () => {
    const { world, ben, send } = await room('viewer')
    const [doc, envelopes] = [new Y.Doc(), []]
    doc.on('update', (update) =>
      envelopes.push(sealEnvelope(world.access, { kind: 'change', update }, world.random)),
    )
    const history = new Y.UndoManager(doc.getMap('shapes'))
    doc.getMap('shapes').set('note', new Y.Text('hello'))
    history.undo()
    history.redo()
    for (const envelope of envelopes.toReversed()) await send(envelope)
    expect([ben.shapes.toJSON(), ben.status.dropped]).toEqual([{ note: 'hello' }, 0])
  })
})
