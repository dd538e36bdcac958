import { randomBytes } from 'node:crypto'
import * as Y from 'yjs'
import { encrypt } from '../../app/core/access/cipher'
import { sealEnvelope } from '../../app/core/access/envelope'
import { accessFrom, newBoardAccess, type Access } from '../../app/core/access/keys'
import { readFragment } from '../../app/core/access/link'
import { Board } from '../../app/core/board/board'
import { nameOf } from '../../app/core/sync/identity'
import { writeMessage } from '../../app/core/sync/peers/peer-message'
import { singleFrame } from '../../app/core/sync/peers/frame'
import { pack } from '../../signaling/protocol/wire'
import { draw, expectOneBoard, expectPeers, linksOf, openBoard, shapesOf, statusOf } from './support/board'
import { expect, test } from './support/fixtures'
import { obstruct } from './support/networks'
import { Wiretap } from './support/wiretap'

const accessOf = (link: string) => accessFrom(readFragment(new URL(link).hash.slice(1)))

/** An envelope that adds one shape, signed with whatever key stands in for the editor's. */
function envelopeAdding(type: string, access: Access): Uint8Array {
  const doc = new Y.Doc()
  new Board(doc, { measure: () => 0 }).edit((edit) => edit.add([{ type, width: 50, height: 50 }]))
  return sealEnvelope(access, { kind: 'change', update: Y.encodeStateAsUpdate(doc) }, randomBytes)
}

for (const path of ['direct', 'relay'] as const) {
  test(`a viewer sees everything, and what it sends anyway changes nothing (${path})`, async ({
    newPerson,
    newProfile,
  }) => {
    const ana = await newPerson()
    await draw(ana, 'r', [400, 200], [500, 300])
    const links = await linksOf(ana)
    const profile = await newProfile()
    if (path === 'relay') await obstruct(profile, 'no WebRTC')
    const tap = await Wiretap.on(await profile.newPage())
    const viewer = await openBoard(tap.page, links.view)
    await expectPeers(ana, path)
    await draw(ana, 'r', [600, 200], [700, 300])
    await expectOneBoard([ana, viewer], 2)
    await expectPeers(viewer, path)
    expect(await linksOf(viewer)).toEqual({ view: links.view })

    await draw(viewer, 'p', [400, 400], [500, 500])
    for (const key of ['ControlOrMeta+a', 'Delete']) await viewer.keyboard.press(key)
    await expectOneBoard([ana, viewer], 2)

    const { members } = tap.received.find((message) => message.type === 'welcome')!
    const [to, from] = ['owner', 'viewer'].map((role) => members.find((member) => member.role === role)!)
    const access = accessOf(links.view)
    const sendToAna = (envelope: Uint8Array) => {
      const frame = singleFrame(writeMessage({ type: 'envelope', data: envelope }))
      const sealed = encrypt(access.contentKey, ['message', nameOf(from), to.channel], frame, randomBytes)
      return path === 'direct'
        ? tap.toPeers(frame)
        : tap.toServer(pack({ type: 'frame', to: to.channel, payload: sealed }))
    }
    const { editor } = accessOf(links.edit!)
    const standIns = [
      access.viewer,
      newBoardAccess(randomBytes).editor!,
      { ...editor!, signer: { ...access.viewer.signer, publicKey: editor!.signer.publicKey } },
    ]
    for (const [operation, standIn] of standIns.entries()) {
      const envelope = envelopeAdding('diamond', { ...access, editor: standIn })
      await sendToAna(envelope)
      await tap.toServer(pack({ type: 'publish', operation, envelope }))
    }
    // With the true key the same steps work, so the forgeries did arrive, and failed only for their signatures.
    await sendToAna(envelopeAdding('ellipse', { ...access, editor }))

    await expectOneBoard([ana, viewer], 3)
    expect((await shapesOf(ana)).map(({ type }) => type).sort()).toEqual([
      'ellipse',
      'rectangle',
      'rectangle',
    ])
    const refusals = () =>
      tap.received.filter((message) => message.type === 'refused' && message.reason === 'role')
    await expect.poll(refusals).toHaveLength(standIns.length)
  })
}

test.describe(() => {
  test('typed text, names and the link’s secrets are in nothing that the server receives', async ({
    newProfile,
    server,
  }) => {
    const words = 'Acquire Zanzibar Ltd'
    const taps = [
      await newProfile(),
      await newProfile(),
      await obstruct(await newProfile(), 'no WebRTC'),
    ].map(async (profile) => Wiretap.on(await profile.newPage()))
    const [ana, ben, cy] = (await Promise.all(taps)).map(({ page }) => page)
    const links = await linksOf(await openBoard(ana!))
    await expectPeers(ana!)
    await ana!.keyboard.press('t')
    await ana!.mouse.click(500, 300)
    // In one piece, so that it would be one run of bytes in any update.
    await ana!.keyboard.insertText(words)
    await ana!.keyboard.press('Escape')
    await openBoard(ben!, links.edit)
    await openBoard(cy!, links.view)
    await expectOneBoard([ana!, ben!, cy!], 1)
    await expectPeers(ana!, 'direct', 'relay')
    await expect.poll(() => shapesOf(cy!)).toMatchObject([{ text: words }])
    await expect.poll(() => server.log).toContainEqual(expect.objectContaining({ event: 'snapshot_stored' }))

    const received = Buffer.concat((await Promise.all(taps)).flatMap(({ sent }) => sent))
    const access = accessOf(links.owner!)
    const keys = [access.owner!.secret, access.editor!.secret, access.viewer.secret, access.contentKey]
    const secrets = [
      ...[words, ...(await statusOf(ana!)).peers.map(({ name }) => name)].flatMap((text) => [
        text,
        Buffer.from(text, 'utf16le'),
      ]),
      ...keys.flatMap((key) => {
        const start = Buffer.from(key).subarray(0, 12)
        return [
          start,
          ...(['hex', 'base64', 'base64url'] as const).map((encoding) => start.toString(encoding)),
        ]
      }),
    ]
    expect(received.includes(access.room) && received.includes('held-put')).toBe(true)
    expect(secrets.filter((secret) => received.includes(secret))).toEqual([])
  })
})

test('garbage on a data channel is counted, and the board carries on', async ({ page, newPerson }) => {
  const tap = await Wiretap.on(page)
  await openBoard(page)
  const ben = await newPerson((await linksOf(page)).edit)
  await expectPeers(page, 'direct')
  await draw(page, 'r', [400, 200], [500, 300])
  const garbage = [
    'hello',
    Uint8Array.of(0xc1, 0xff, 0),
    new Uint8Array(15_000).fill(0x91),
    singleFrame(new Uint8Array(5)),
    singleFrame(new Uint8Array(500)),
    pack({ kind: 'part', id: 1, from: 0, at: 0, of: 2 ** 40, data: new Uint8Array(9) }),
  ]

  for (const message of garbage) await tap.toPeers(message)
  await draw(page, 'o', [600, 200], [700, 300])
  await draw(ben, 'p', [400, 400], [500, 500])

  await expectOneBoard([page, ben], 3)
  await expectPeers(ben, 'direct')
  await ben.getByTestId('connection').click()
  await ben.getByText('Details for whoever runs the server').click()
  await expect(ben.getByRole('dialog')).toContainText(/Dropped messages\s*([6-9]|1[0-2])/)
})

test('garbage on the socket costs one reconnect and no work', async ({ page, newPerson, server }) => {
  const tap = await Wiretap.on(page)
  await openBoard(page)
  const ben = await newPerson((await linksOf(page)).edit)
  await expectPeers(page, 'direct')

  await tap.toServer(Uint8Array.of(0xc1))
  await expect.poll(() => server.log).toContainEqual(expect.objectContaining({ close_reason: 'invalid' }))
  await draw(page, 'r', [400, 200], [500, 300])

  await expectOneBoard([page, ben], 1)
  await expectPeers(page, 'direct')
})

test('a cut-off or mistyped link says so, and the right one still opens the board', async ({ page }) => {
  await openBoard(page)
  await draw(page, 'r', [400, 200], [500, 300])
  const edit = (await linksOf(page)).edit!
  const tab = await page.context().newPage()

  await tab.goto(edit.slice(0, -9))
  await expect(tab.getByText('This link is cut short')).toBeVisible()
  await tab.goto(`${edit.slice(0, -9)}${edit.at(-9) === 'A' ? 'B' : 'A'}${edit.slice(-8)}`)
  await expect(tab.getByText('This link has a wrong character in it')).toBeVisible()

  await tab.goto('about:blank')
  // As it is when it ends a sentence in a chat.
  await expectOneBoard([page, await openBoard(tab, `${edit}.`)], 1)
})
