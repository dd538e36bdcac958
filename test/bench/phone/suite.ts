import assert from 'node:assert'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { codeFetchedBy } from '../../browser/support/fetched'
import { press } from '../../browser/support/workshop'
import { TestServer } from '../../support/server'
import { Profile } from '../browser/profile'
import type { Plan, Suite } from '../suite'
import { Tally } from '../tally'
import { inExcalidraw, inTldraw, type SharedBoard } from './peers'
import { assertNotesShown, withPhone } from './phone'
import { assertCarriesOn, goThrough, prepare, startAgenda, writeNote } from './retrospective'

const SHOWN = { work: 'From scanning the code to seeing the board', unit: 'ms' }
const WRITTEN = {
  work: 'From scanning the code to a written note, where a peer only shows the board',
  unit: 'ms',
  targets: [{ atMostShare: 0.5 }],
}
const CODE = { work: 'Code in a whole retrospective', unit: 'kB', targets: [{ atMost: 450 }] }

function timePeer(peer: SharedBoard, plan: Plan, tally: Tally): Promise<void> {
  return withPhone(async (phone) => {
    const shownAt = await peer.show(phone)
    for (const row of [SHOWN, WRITTEN]) tally.add(row, shownAt, peer.name)
    await assertNotesShown(phone, join(plan.folder, `${peer.name} on a phone.png`))
  })
}

/** The last guest stays for the whole retrospective, and for the server's end. */
function timeGuest(server: TestServer, host: Page, link: string, isLast: boolean, plan: Plan, tally: Tally) {
  return withPhone(async (phone) => {
    const { page, meter } = phone
    const { shownAt, writtenAt } = await writeNote(phone, link)
    tally.add(SHOWN, shownAt)
    tally.add(WRITTEN, writtenAt)
    await meter.session.send('Emulation.setCPUThrottlingRate', { rate: 1 })
    await press(page, 'Close')
    await host.getByText(/Private writing: \d notes? so far/).waitFor()
    await assertNotesShown(phone, join(plan.folder, 'Meshboard on a phone.png'))
    if (!isLast) return
    await goThrough(host, page)
    assert.equal(page.workers().length, 0, 'A worker was started, whose code would go uncounted.')
    tally.add(CODE, (await codeFetchedBy(page)) / 1000)
    await server.stop('SIGKILL')
    await assertCarriesOn(host, page)
  })
}

export const suite: Suite = {
  title: 'A guest’s phone: CPU 4x slower, 5 Mbit/s, 50 ms',
  async measure(plan) {
    const tally = new Tally()
    const server = await new TestServer().start()
    const stops: (() => unknown)[] = [() => server.stop()]
    try {
      await Profile.use(1, async (profile) => {
        const { page: host } = await profile.open(`${server.url}new`)
        const { link, things } = await prepare(host)
        const peers: SharedBoard[] = []
        if (plan.includes('Excalidraw')) peers.push(await inExcalidraw(profile, things, stops))
        if (plan.includes('tldraw')) peers.push(await inTldraw(profile, things, stops))
        await startAgenda(host)
        // The apps take turns, so that a machine that slows down slows them all.
        for (let run = 1; run <= plan.runs; run++) {
          for (const peer of peers) await timePeer(peer, plan, tally)
          if (plan.includes('Meshboard')) await timeGuest(server, host, link, run === plan.runs, plan, tally)
          plan.progress(`A guest’s phone, run ${run}`)
        }
      })
    } finally {
      await Promise.all(stops.map((stop) => stop()))
    }
    return tally.rows
  },
}
