import assert from 'node:assert'
import { execFileSync } from 'node:child_process'
import { statSync } from 'node:fs'
import * as Y from 'yjs'
import { withChecksum } from '../../../app/core/storage/log/checksum'
import { chooseInWorkshop } from '../../browser/support/workshop'
import { agedBoard } from '../../support/aged-board'
import { COMMAND } from '../../support/server'
import { Profile } from '../browser/profile'
import { meshboard } from '../canvas/subjects/meshboard'
import { diagrams, notes } from '../everyday'
import { User, type Note } from '../features/user'
import type { Suite } from '../suite'
import { counted, Tally } from '../tally'
import { FORMATS, type Format } from './files'

const grid = 'Job'
/** Ten times the work may take this many times as long, as sorting does. */
const FAIR_GROWTH = 12.5

/** A job is given a new board, and how many times its usual size to be. */
type Job = (user: User, profile: Profile, times: number) => Promise<unknown>

const nameOf = (work: string, usual: number, things: string) =>
  `${work} (usually ${counted(usual)} ${things})`

function importing({ name, extension, usual, things, write }: Format, noteCommand): Job {
  const work = nameOf(`Import ${name}`, usual, things)
  return async (user, profile, times) => {
    const path = profile.file(`input.${extension}`, await write(usual * times))
    const choose = user.picking(user.menu('Import into this board'), [path])
    await user.time(work, choose, user.hasOver(usual * times * 0.9))
    const started = performance.now()
    execFileSync(process.execPath, [COMMAND, 'convert', path, `${path}.meshboard`], { stdio: 'pipe' })
    noteCommand(work, times, performance.now() - started)
  }
}

const routing: Job = async (user, _, times) => {
  const scene = diagrams(200 * times, 7)
  // Waits are counted from an input.
  const add = () =>
    user
      .key('v')()
      .then(() => meshboard.addThings(user.page, scene))
  await user.time(
    nameOf('A script adds a diagram of elbows', 200, 'shapes'),
    add,
    user.has(scene.elements.length),
  )
}

const summary: Job = async (user, profile, times) => {
  const { page } = user
  await meshboard.addThings(page, notes(300 * times, 7))
  await user.meter.whenQuiet()
  const open = () => chooseInWorkshop(page, 'Summary')
  await user.time(nameOf('Open the summary', 300, 'notes'), open, user.sees('[role=dialog] li'))
  const download = page.waitForEvent('download')
  await user.time(nameOf('Its PDF', 300, 'notes'), user.button('PDF'), () => download)
  await (await download).saveAs(profile.file('summary.pdf'))
  assert(statSync(profile.file('summary.pdf')).size > 5000, 'The summary is empty.')
}

/** The visits are made here with the app's own code, and stored as colleagues' changes would have been. */
const changes: Job = async (user, _, times) => {
  const aged = agedBoard(500 * times)
  aged.visit(300 * times)
  await user.page.evaluate(
    async (row) => {
      const { outcomeOf, storeOf } = window.probe
      const [{ id }] = await outcomeOf((await storeOf('meshboard', 'boards')).getAll())
      await outcomeOf((await storeOf(`meshboard-board-${id}`, 'updates')).add(row))
    },
    withChecksum(Y.encodeStateAsUpdate(aged.doc)),
  )
  await user.page.reload()
  await user.page.locator('button', { hasText: 'Review' }).waitFor()
  await user.meter.whenQuiet()
  const work = nameOf('List a month of changes', 300, 'visits')
  await user.time(work, user.button('Review'), user.sees('[data-side-panel] button', 5))
}

/** There is one set of icons, so this job has one size. */
const icons: Job = async (user, _, times) => {
  if (times === 1) return
  const open = () => user.page.locator('button[aria-label="Shapes and library"]').click()
  await user.time('Open the shapes and icons', open, user.sees('[data-side-panel] [type=search]'))
  const type = () => user.page.locator('[data-side-panel] [type=search]').pressSequentially('cloud')
  await user.time('Search all icons', type, user.sees('[data-side-panel] button[aria-label*="cloud "]', 10))
}

export const suite: Suite = {
  title: 'Jobs at their usual size, and at ten times that',
  async measure(plan) {
    const tally = new Tally()
    const sizeOf = (times: number) => (times === 1 ? 'Usual' : 'Tenfold')
    const noteCommand = (work, times, wait) =>
      tally.add({ grid, work, unit: `${sizeOf(times)} by command, ms` }, wait)
    const usualCosts = new Map<string, number>()
    const noteAt =
      (times: number): Note =>
      (work, { wait, longestTask, busy }) => {
        tally.add({ grid, work, unit: `${sizeOf(times)}, ms` }, wait)
        if (times === 1) return void usualCosts.set(work, busy)
        tally.add({ grid, work, unit: 'Longest task, ms', targets: [{ atMost: 100 }] }, longestTask)
        if (usualCosts.has(work))
          tally.add(
            { grid, work, unit: 'Growth', targets: [{ atMost: FAIR_GROWTH }] },
            busy / usualCosts.get(work),
          )
      }
    const importers = Object.fromEntries(
      FORMATS.map((format) => [format.name, importing(format, noteCommand)]),
    )
    const { url, stop } = await meshboard.start()
    try {
      for (const [name, job] of Object.entries({ ...importers, routing, summary, changes, icons })) {
        if (!plan.includes(name)) continue
        for (const times of plan.isSmoke ? [1] : [1, 10])
          await Profile.use(1, async (profile) =>
            job(await User.at((await profile.open(url)).page, noteAt(times)), profile, times),
          )
        plan.progress(name)
      }
    } finally {
      await stop()
    }
    return tally.rows
  },
}
