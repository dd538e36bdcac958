import { decode } from '@msgpack/msgpack'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { blobHashOf } from '../../app/core/access/blob-hash'
import { digestOf } from '../../app/core/yjs/digest'
import { useSignatureScheme } from '../../signaling/protocol/signature'
import { WATCH_PATH } from '../../signaling/protocol/watch'
import { worldWith } from './browsers'
import { Account } from './meaning/account'
import { checkAgreement, NOTE } from './meaning/agreement'
import { oneOf, small, weighted } from './meaning/choices'
import { Person } from './meaning/person'
import { quickScheme } from './quick-signature'
import { teamWorld } from './team-browsers'
import { ownerAccess } from './world'

useSignatureScheme(quickScheme)

const MINUTE = 60_000
const IS_LONG_RUN = process.env.npm_lifecycle_event === 'simulate'
const MANY = IS_LONG_RUN ? 200 : 50
const boardsNumbering = (count) => Array.from({ length: count }, (_, index) => ownerAccess(index + 1))
const [BOARD, OTHER] = boardsNumbering(2)

async function writeOffline(browser, access, text) {
  const { board } = await browser.open(access, { isConnected: false })
  board.edit((edit) => edit.add([{ ...NOTE, text }]))
  await browser.close()
}

const textsOf = async (browser, access) =>
  (await browser.read(access)).board
    .all()
    .map(({ text }) => text)
    .sort()

/** Ann owns the boards and has written on each. Ben has their links. */
async function annAndBen(boards, settings = {}) {
  const [world, ann, ben, cat] = worldWith(['ann', 'ben', 'cat'], settings)
  for (const access of boards) {
    await ann.add(access, 'owner')
    await writeOffline(ann, access, 'ann')
    await ben.add(access)
  }
  return { world, ann, ben, cat }
}

test(`two browsers agree on ${MANY} boards within a minute, on three sockets each, with nothing held`, async () => {
  const boards = boardsNumbering(MANY)
  const { world, ann, ben } = await annAndBen(boards)
  for (const access of boards.toReversed()) await writeOffline(ben, access, 'ben')
  for (const browser of [ann, ben]) browser.start()
  await world.pass(MINUTE)
  for (const browser of [ann, ben]) {
    for (const access of boards) expect(await textsOf(browser, access)).toEqual(['ann', 'ben'])
    expect(browser.mostSockets).toBe(3)
  }
})

test('boards that agree are left alone, also when a browser starts again', async () => {
  const { world, ann, ben } = await annAndBen([BOARD, OTHER])
  for (const browser of [ann, ben]) browser.start()
  await world.pass(MINUTE)
  await ben.quit()
  ann.paths = []
  ben.paths = []
  ben.start()
  await world.pass(10 * MINUTE)
  expect([ann.paths, ben.paths]).toEqual([[], [WATCH_PATH]])
})

test('someone who waits for a board gets it within seconds, from a visitor whom they never see', async () => {
  const { world, ann, ben } = await annAndBen([BOARD])
  ann.start()
  await world.pass(MINUTE)
  const { sharing, board } = await ben.open(BOARD)
  const seen = []
  sharing.status.listen(({ peers }) => seen.push(...peers))
  sharing.companions.listen((companions) => seen.push(...companions))
  ben.start()
  expect(await world.until(() => sharing.status.get().hasBoard, 6000)).toBe(true)
  expect([board.size, seen]).toEqual([1, []])
})

test('a visit brings the title, the time of the change and the pictures', async () => {
  const { world, ann, ben } = await annAndBen([BOARD])
  const { board, stored } = await ann.open(BOARD, { isConnected: false })
  const bytes = new Uint8Array(100_000).fill(7)
  const [blob, picture] = [blobHashOf(bytes), new Blob([bytes], { type: 'image/png' })]
  await stored.blobs.put(blob, picture)
  board.edit((edit) => {
    edit.setTitle('Plans')
    edit.add([{ type: 'image', x: 0, y: 0, width: 10, height: 10, image: { blob, width: 10, height: 10 } }])
  })
  await world.pass(1000)
  await ann.close()
  for (const browser of [ann, ben]) browser.start()
  await world.pass(MINUTE)
  expect(await ben.recordOf(BOARD)).toMatchObject({
    title: 'Plans',
    isAwaited: false,
    changedAt: expect.any(Number),
  })
  expect(ben.outcomes.some(({ hadNews }) => hadNews)).toBe(true)
  expect(ann.outcomes.some(({ hadNews }) => hadNews)).toBe(false)
  expect((await (await ben.open(BOARD)).stored.blobs.get(blob)).size).toBe(picture.size)
})

test('the server hears nothing of an unshared or a binned board, and no room id on the watch', async () => {
  const [world, ann] = worldWith(['ann'])
  const [shared, unshared, binned] = boardsNumbering(3)
  await ann.add(shared, 'owner')
  await ann.add(unshared, 'owner', { sharedAt: null })
  await ann.add(binned, 'owner', { binnedAt: 1 })
  for (const access of [shared, unshared, binned]) await writeOffline(ann, access, 'ann')
  ann.start()
  await ann.open(unshared, { isConnected: false })
  await world.pass(MINUTE)
  expect(ann.paths).toEqual([WATCH_PATH, shared.room])
  const reports = world.network.overheard.map((data) => decode(data)).flatMap(({ boards = [] }) => boards)
  expect(new Set(reports.map(([tag]) => tag)).size).toBe(1)
  expect(JSON.stringify(reports)).not.toContain(shared.room.slice(0, 8))
})

test('nothing is visited on a metered connection, and nobody waits for such a browser', async () => {
  const { world, ann, ben } = await annAndBen([BOARD])
  ben.isMetered = true
  for (const browser of [ann, ben]) browser.start()
  await world.pass(5 * MINUTE)
  expect([ann.paths, ben.paths]).toEqual([[WATCH_PATH, BOARD.room], []])
  ben.isMetered = false
  await world.pass(MINUTE)
  expect(await textsOf(ben, BOARD)).toEqual(['ann'])
})

test('a visit passes a reset on to a restarted server, and an old link then gets nothing new', async () => {
  const { world, ann, ben } = await annAndBen([BOARD])
  for (const browser of [ann, ben]) browser.start()
  await world.pass(MINUTE)
  await ben.quit()
  const { sharing, board } = await ann.open(BOARD)
  await world.pass(1000)
  void sharing.resetLinks([])
  await world.pass(5000)
  board.edit((edit) => edit.add([{ ...NOTE, text: 'secret' }]))
  await ann.quit()
  world.stopServer('crash')
  world.startServer()
  ben.start()
  await world.pass(MINUTE)
  ann.start()
  await world.pass(MINUTE)
  expect(ben.store.settings.getItem(`meshboard.out.${BOARD.room}`)).toBe('true')
  expect(await textsOf(ben, BOARD)).toEqual(['ann'])
  expect(ann.mostSockets).toBeLessThanOrEqual(3)
})

test.each(['editor', 'viewer'])(
  'visits fetch what is held, and fill a restarted server again: %s',
  async (role) => {
    const { world, ann, ben, cat } = await annAndBen([BOARD], { lingerMinutes: 20160 })
    await cat.add(BOARD, role)
    for (const browser of [ann, cat, ann, cat]) {
      if (browser === ann) await writeOffline(ann, BOARD, 'more')
      browser.start()
      await world.pass(5000)
      await browser.quit()
    }
    cat.start()
    await world.pass(5000)
    world.stopServer('crash')
    world.startServer()
    await world.pass(20_000)
    await cat.quit()
    ben.start()
    await world.pass(5000)
    expect(await textsOf(ben, BOARD)).toEqual(['ann', 'more', 'more'])
    expect(await ben.recordOf(BOARD)).toMatchObject({ isAwaited: false })
  },
)

test('behind a proxy, the boards of a process that restarted are visited again, and no others', async () => {
  const { world, ann } = await annAndBen([BOARD, OTHER])
  const processes = { [WATCH_PATH]: 'first', [BOARD.room]: 'second', [OTHER.room]: 'third' }
  world.network.processOf = (path) => processes[path]
  ann.start()
  await world.pass(MINUTE)
  ann.paths = []
  processes[OTHER.room] = 'fourth'
  await world.pass(MINUTE)
  expect(ann.paths).toEqual([OTHER.room])
})

test('no board is visited until its team has been, and the team’s new boards follow at once', async () => {
  const [world, ann, ben] = teamWorld(['ann', 'ben'])
  await ann.makeTeam()
  const { access } = ann.team
  const known = await ann.makeBoard('known')
  await ben.join(access.editor)
  await world.pass(20_000)
  await ben.quit()
  await writeOffline(ben, known, 'ben')
  const added = await ann.makeBoard('added')
  ben.paths = []
  ben.outcomes = []
  world.network.faults.delay = 150
  ben.start()
  await world.until(() => ben.paths.length > 2, 10_000, 10)
  expect([ben.paths[1], ben.outcomes[0]?.record.id]).toEqual([access.room, access.room])
  await world.pass(4000)
  expect(await textsOf(ben, added)).toEqual(['added'])
})

const ACTS = { edit: 14, open: 6, openOffline: 3, close: 5, quit: 3, start: 4, cut: 2, mend: 2, restart: 2 }
const EDITS = {
  addNote: 6,
  addText: 1,
  pasteOverPart: 3,
  deleteWords: 2,
  script: 3,
  comment: 2,
  deleteShape: 2,
}

const histories = fc.record({
  seed: small(2 ** 30),
  lingerMinutes: oneOf(0, 1, 20160),
  delay: oneOf(5, 50, 200),
  lastRole: oneOf('editor', 'viewer'),
  steps: fc.array(
    fc.record({
      act: weighted(ACTS),
      edit: fc.tuple(weighted(EDITS), small(59), small(59)),
      who: small(2),
      which: small(2),
      pause: oneOf(0, 50, 300, 2000, 12_000),
    }),
    { maxLength: 30, size: 'max' },
  ),
})

async function play({ seed, lingerMinutes, delay, lastRole, steps }) {
  const [world, ...browsers] = worldWith(['ann', 'ben', 'cat'], { lingerMinutes }, seed)
  const boards = boardsNumbering(3).map((access) => ({ access, account: new Account() }))
  world.network.faults.delay = delay
  for (const [index, browser] of browsers.entries()) {
    for (const { access } of boards) await browser.add(access, ['owner', 'editor', lastRole][index])
    browser.start()
  }
  const people = new Map()
  async function open(browser, { access, account }, isConnected) {
    const { board, stored } = await browser.open(access, { isConnected })
    const member = { name: browser.name, board, doc: stored.doc }
    people.set(browser, new Person(member, { account, clock: world.clock, calendar: world }))
  }
  for (const { act, edit, who, which, pause } of steps) {
    const browser = browsers[who]
    if (act === 'open' || act === 'openOffline' || (act === 'edit' && !browser.opened))
      await open(browser, boards[which], act !== 'openOffline')
    if (act === 'edit') await people.get(browser).take(...edit)
    else if (act === 'close' || act === 'quit' || act === 'start') await browser[act]()
    else if (act === 'cut') world.network.cut(browser.name, 'server')
    else if (act === 'mend') world.network.mend()
    else if (act === 'restart') {
      world.stopServer('crash')
      world.startServer()
    }
    await world.pass(pause)
  }
  world.network.mend()
  for (const browser of browsers) {
    await browser.close()
    browser.start()
  }
  await world.pass(MINUTE)
  for (const { access, account } of boards) {
    const copies = await Promise.all(browsers.map((browser) => browser.read(access)))
    expect(new Set(copies.map(({ doc }) => digestOf(doc))).size).toBe(1)
    checkAgreement(copies)
    account.meet(copies[0])
  }
  for (const { mostSockets } of browsers) expect(mostSockets).toBeLessThanOrEqual(3)
}

const numRuns = Number(process.env.COUNT ?? (IS_LONG_RUN ? 2000 : 20))

test(
  `with every board closed, visits lose no word and agree within a minute: ${numRuns} histories`,
  () =>
    fc.assert(fc.asyncProperty(histories, play), {
      seed: Number(process.env.SEED ?? 1),
      numRuns,
      includeErrorInReport: true,
    }),
  0,
)
