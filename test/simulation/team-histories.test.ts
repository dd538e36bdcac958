import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { withBoardDatabase } from '../../app/core/storage/board-database'
import { listVersions } from '../../app/core/storage/versions/versions'
import { dueForRenewal } from '../../app/core/teams/renewal'
import { digestOf } from '../../app/core/yjs/digest'
import { useSignatureScheme } from '../../signaling/protocol/signature'
import { Account, viewOf } from './meaning/account'
import { checkAgreement } from './meaning/agreement'
import { oneOf, small, weighted } from './meaning/choices'
import { Person } from './meaning/person'
import { excuseWorkOnLeftBehind } from './meaning/removal'
import { quickScheme } from './quick-signature'
import { restart, teamWorld } from './team-browsers'

useSignatureScheme(quickScheme)

// Versions are compressed in real time, which must not fall within a history.
vi.mock('../../app/core/storage/versions/version-contents', () => ({
  packVersion: async (shapes, about) => ({
    version: { ...about, digest: String(shapes.length), blobs: [] },
    contents: new Uint8Array(),
  }),
}))

const MINUTE = 60_000
const ACTS = { edit: 12, open: 2, openOffline: 2, home: 3, quit: 3, restart: 1, reset: 2 }
const EDITS = { addNote: 6, type: 5, comment: 1, deleteWords: 1, deleteShape: 1 }

const histories = fc.record({
  seed: small(2 ** 30),
  lingerMinutes: oneOf(0, 20160, 20160),
  steps: fc.array(
    fc.record({
      act: weighted(ACTS),
      edit: fc.tuple(weighted(EDITS), small(59), small(59)),
      who: small(3),
      which: small(1),
      pause: oneOf(0, 50, 300, 2000, 12_000),
    }),
    { maxLength: 24, size: 'max' },
  ),
})

/** Four people work on a team's two boards, come and go, and the server restarts. At each reset Rob is left out. */
async function play({ seed, lingerMinutes, steps }) {
  const [world, ...browsers] = teamWorld(['ann', 'ben', 'cat', 'rob'], { settings: { lingerMinutes }, seed })
  const [ann, ben, , rob] = browsers
  const kept = browsers.slice(0, 3)
  await ann.makeTeam()
  for (const browser of browsers.slice(1)) await browser.join(ann.team.access.editor)
  const boards = [await ann.makeBoard(), await ben.makeBoard()].map((access) => ({
    access,
    account: new Account(),
  }))
  await world.pass(30_000)
  ann.confirmAll()
  void rob.subject

  const [people, members] = [new Map(), []]
  async function open(browser, { access, account }, isConnected) {
    await browser.leaveHome()
    const { board, stored, sharing } = await browser.open(await browser.currentOf(access), { isConnected })
    const member = {
      ...{ name: browser.name, browser, access, board, doc: stored.doc, stored },
      get origin() {
        return { room: sharing.access.get().room }
      },
    }
    members.push(member)
    people.set(browser, new Person(member, { account, clock: world.clock, calendar: world }))
  }

  for (const { act, edit, who, which, pause } of steps) {
    const browser = browsers[who]
    // A page reloads when its copy has been replaced.
    if (browser.opened?.stored.isSuperseded.get()) await browser.close()
    if (act === 'open' || act === 'openOffline' || (act === 'edit' && !browser.opened))
      await open(browser, boards[which], act !== 'openOffline')
    if (act === 'edit' && browser.opened.board.isWritable) await people.get(browser).take(...edit)
    else if (act === 'home') await browser.goHome(0)
    else if (act === 'quit') await browser.quit()
    else if (act === 'restart') restart(world)
    else if (act === 'reset') {
      await ann.goHome(0)
      await world.until(() => ann.team.opened.sharing.status.get().state === 'SYNCED', MINUTE)
      await ann.remove(rob)
    }
    await world.pass(pause)
  }
  for (const browser of browsers) await browser.goHome(0)
  await world.pass(3 * MINUTE)

  const wasReset = steps.some(({ act }) => act === 'reset')
  for (const member of members) {
    const { id } = await member.browser.recordOf(member.access)
    member.hasLeftBehind = (await withBoardDatabase(member.browser.store, id, listVersions)).length > 0
  }
  for (const browser of kept) {
    expect(await browser.boards()).toHaveLength(2)
    expect(dueForRenewal(browser.team, await browser.boards())).toEqual([])
  }
  for (const { access, account } of boards) {
    const copies = await Promise.all(kept.map((browser) => browser.read(access)))
    expect(new Set(copies.map(({ doc }) => digestOf(doc))).size).toBe(1)
    checkAgreement(copies)
    const current = await ann.currentOf(access)
    expect(current.room !== access.room).toBe(wasReset)
    const robs = viewOf(await rob.read(access))
    for (const [thing, { made }] of account.things)
      if (made.origin.room !== access.room) expect(robs.has(thing), `${thing} reached Rob`).toBe(false)
    expect((await rob.recordOf(access)).rooms).toEqual([access.room])
    excuseWorkOnLeftBehind({ owner: { doc: copies[0].doc, seat: { access: current } }, account })
    account.meet(copies[0], ({ browser }) => !wasReset || browser !== rob)
  }
}

const numRuns = Number(process.env.COUNT ?? (process.env.npm_lifecycle_event === 'simulate' ? 500 : 6))

test(
  `a team’s resets lose no word of those who stay, and give none to whoever is removed: ${numRuns} histories`,
  () =>
    fc.assert(fc.asyncProperty(histories, play), {
      seed: Number(process.env.SEED ?? 1),
      numRuns,
      includeErrorInReport: true,
    }),
  0,
)
