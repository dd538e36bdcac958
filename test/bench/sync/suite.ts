import { chromium, type Browser } from '@playwright/test'
import { loadFastSignatures } from '../../../signaling/protocol/signature'
import { launchOptions } from '../../browser/support/chromium'
import { rush } from '../../simulation/rush'
import { TestServer } from '../../support/server'
import type { Plan, Suite, Target } from '../suite'
import { counted, median, Tally } from '../tally'
import { boardsFrom } from './boards'
import { penToInk } from './ink'
import { bytesForKeys } from './keys'
import { openBench, SUBJECTS, type Bench } from './rig/bench'
import { bytesForEdits, catchUps, joinBare, joinWithApp, timesToJoin } from './wire'

/** y-webrtc sends a document as one message, and Chromium's largest is 256 KiB. */
const LARGEST_STOCK_BYTES = 250_000
const TWO_FRAMES = 33.4
const HALF = { atMostShare: 0.5 }

interface Setting {
  readonly plan: Plan
  readonly browser: Browser
  readonly server: TestServer
  readonly bench: Bench
  readonly boards: Awaited<ReturnType<typeof boardsFrom>>
  note(work: string, unit: string, values: number[], target?: Target, subject?: string): void
}

/** `--only` picks among these by name. */
const PARTS: Record<string, (setting: Setting) => Promise<void>> = {
  async stroke({ plan, bench, note }) {
    const peers = plan.isSmoke ? 2 : 6
    for (const subject of plan.isSmoke ? SUBJECTS.slice(0, 1) : SUBJECTS) {
      const { stored, live, key } = await bytesForEdits(bench, subject, peers, plan.runs)
      note(`One stroke, sent by a room of ${peers}`, 'bytes', stored, HALF, subject)
      note(`One stroke and its live ink, sent by a room of ${peers}`, 'bytes', live, HALF, subject)
      note(`One key, sent by a room of ${peers}`, 'bytes', [key], HALF, subject)
    }
  },

  /** Each run adds 30 keys, so `--only keys --runs 70` takes in the rare large messages. */
  async keys({ plan: { runs, isSmoke }, browser, server, note }) {
    const sizes = isSmoke ? [10] : [5000, 50_000]
    // Side by side, since bytes do not depend on how busy the machine is.
    const bytes = await Promise.all(
      sizes.map((notes) => bytesForKeys(browser, server, notes, isSmoke ? 3 : 30 * runs)),
    )
    for (const [at, notes] of sizes.entries())
      note(
        `A key, sent by a relayed editor to three viewers, ${counted(notes)} notes`,
        'bytes',
        [bytes[at]],
        { atMost: 400 },
      )
  },

  /** On the simulation's clock and network, with as many bytes as the shapes have. It is the same in every run. */
  async rush({ plan: { isSmoke }, boards, note }) {
    const [count, shapes] = isSmoke ? [2, 300] : [100, 10_000]
    const { length } = boards.fresh(shapes).update
    await loadFastSignatures()
    for (const holding of ['on', 'off'] as const) {
      const { copies, secondsLate } = await rush(count, length, holding)
      const work = `${count} relayed newcomers, ${counted(shapes)} shapes, 5 Mbit/s, holding ${holding}`
      note(`${work}: the host sends`, 'copies', [copies], { atMost: 2 })
      note(`${work}: all have it, after the first could`, 's', [secondsLate], { atMost: 10 })
    }
  },

  async ink({ plan, browser, server, note }) {
    for (const path of plan.isSmoke ? (['relay'] as const) : (['direct', 'relay'] as const)) {
      const times = await penToInk(browser, server.url, path, plan.runs)
      note(`Pen to ink on a peer’s screen, ${path}`, 'ms', times, { atMost: TWO_FRAMES })
    }
  },

  async join({ plan: { runs, isSmoke }, bench, boards, note }) {
    const [peers, count] = isSmoke ? [1, 20] : [5, boards.countFor(LARGEST_STOCK_BYTES)]
    const board = boards.fresh(count)
    for (const subject of isSmoke ? SUBJECTS.slice(0, 2) : SUBJECTS) {
      const times = await timesToJoin(bench, subject, board, { peers, runs }, joinBare(bench, subject))
      note(`Connecting to SYNCED, ${counted(count)} shapes, sync code alone`, 'ms', times, HALF, subject)
    }
  },

  async large({ plan: { runs, isSmoke }, browser, server, bench, boards, note }) {
    if (isSmoke) return
    const join = joinWithApp(browser, server.url)
    const times = await timesToJoin(bench, 'Meshboard', boards.fresh(10_000), { peers: 5, runs }, join)
    note('Connecting to SYNCED, 10,000 shapes, in the app', 'ms', times, { atMost: 1000 })
  },

  async huge({ plan: { isSmoke }, browser, server, bench, boards, note }) {
    if (isSmoke) return
    const board = boards.fresh(boards.countFor(50e6))
    const size = { peers: 5, runs: 1 }
    const times = await timesToJoin(bench, 'Meshboard', board, size, joinWithApp(browser, server.url))
    note(`Connecting to SYNCED, a ${Math.round(board.update.length / 1e6)} MB board, in the app`, 'ms', times)
  },

  async return({ plan, bench, boards, note }) {
    let small: Record<string, number> | undefined
    for (const count of plan.isSmoke ? [20] : [10_000, 100_000]) {
      const [board, limits] = [boards.worn(count), small]
      for (const subject of plan.isSmoke ? SUBJECTS.slice(0, 1) : SUBJECTS) {
        // Ten times the board is there to show Meshboard's own growth, and would take the others a minute.
        if (limits && subject !== 'Meshboard') continue
        const results = await catchUps(bench, subject, board, plan.runs)
        for (const [figure, unit] of [
          ['bytes', 'bytes'],
          ['milliseconds', 'ms'],
        ]) {
          const values = results.map((result) => result[figure])
          // Ten times the board may cost no more than the noise between runs.
          const target = limits ? { atMost: Math.round(limits[figure] * 1.5) } : HALF
          note(`Catch up on 10 edits, ${counted(count)} shapes`, unit, values, target, subject)
          if (subject === 'Meshboard' && !limits) small = { ...small, [figure]: median(values) }
        }
      }
    }
  },
}

export const suite: Suite = {
  title: 'Working together',
  async measure(plan) {
    const tally = new Tally()
    const note: Setting['note'] = (work, unit, values, target, subject) =>
      values.forEach((value) => tally.add({ work, unit, targets: target && [target] }, value, subject))
    const scene = plan.scene(plan.isSmoke ? 20 : 1000, 1)
    const boards = await boardsFrom(scene)
    const [server, browser] = await Promise.all([new TestServer().start(), chromium.launch(launchOptions())])
    let bench: Bench | undefined
    try {
      bench = await openBench(browser, server, scene)
      for (const [name, measure] of Object.entries(PARTS).filter(([part]) => plan.includes(part))) {
        plan.progress(`sync: ${name}`)
        await measure({ plan, browser, server, bench, boards, note })
      }
      return tally.rows
    } finally {
      bench?.close()
      await Promise.all([browser.close(), server.stop()])
    }
  },
}
