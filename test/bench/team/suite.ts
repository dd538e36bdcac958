import type { Page } from '@playwright/test'
import { TestServer } from '../../support/server'
import { Meter } from '../browser/meter'
import { Profile } from '../browser/profile'
import { Gestures } from '../canvas/gestures'
import { meshboard } from '../canvas/subjects/meshboard'
import type { Suite } from '../suite'
import { Tally } from '../tally'
import { heldTeam, NOTES } from './held-team'

const FETCHING = 'yet to reach this device'
const RENEWING = 'old links'

type Note = (work: string, milliseconds: number, atMost?: number) => void

/** Waits until a text is on the page, or gone from it. Playwright's own search would be a long task. */
const untilText = (page: Page, text: string, isThere: boolean) =>
  page.waitForFunction(
    ([wanted, there]) => document.body.textContent.includes(wanted) === there && performance.now(),
    [text, isThere],
    { polling: 50, timeout: 280_000 },
  )

/** The list is whole when nearly all of its boards are awaited. A few have come by then. */
async function openTeam(
  profile: Profile,
  link: string,
  boards: number,
): Promise<{ page: Page; listedAt: number }> {
  const page = await profile.context.newPage()
  await page.goto(link, { waitUntil: 'commit' })
  const listed = await page.waitForFunction(
    (least) =>
      Number(/(\d+) boards have yet/.exec(document.body?.textContent)?.[1]) > least && performance.now(),
    boards * 0.8,
  )
  return { page, listedAt: Number(await listed.jsonValue()) }
}

/** The oldest board is the last that the background would fetch. It is drawn on while the others come. */
async function workAtOnce(profile: Profile, link: string, boards: number, note: Note): Promise<void> {
  const { page, listedAt } = await openTeam(profile, link, boards)
  note('Show the whole list', listedAt, 2000)
  await page.getByRole('searchbox').fill('Oldest')
  await page.getByRole('link', { name: 'Oldest', exact: true }).click()
  await page.locator('#canvas').waitFor()
  await page.evaluate(() => window.meshboard.ready)
  const opened = await page.waitForFunction(
    (count) => window.meshboard.shapeCount() === count && performance.now(),
    NOTES,
  )
  note('Open a board that has not come yet', Number(await opened.jsonValue()))
  const meter = await Meter.attach(page)
  await meter.whenQuiet()
  note('Draw on it meanwhile, p95 frame', (await new Gestures(meshboard, meter, 120).draw()).p95, 17)
}

async function fetchAndRenew(profile: Profile, link: string, boards: number, note: Note): Promise<void> {
  const { page } = await openTeam(profile, link, boards)
  const longestTask = () => page.evaluate(() => window.probe.takeLongestTask())
  await longestTask()
  note(
    'Fetch every board in the background',
    Number(await (await untilText(page, FETCHING, false)).jsonValue()),
  )
  note('The longest task meanwhile', await longestTask(), 100)
  await page.getByRole('button', { name: /\d members/ }).click()
  await page.getByRole('button', { name: 'Remove Ann' }).click()
  await page
    .getByRole('dialog', { name: 'Remove Ann?' })
    .getByRole('button', { name: /^Remove/ })
    .click()
  const started = performance.now()
  await untilText(page, RENEWING, true)
  await untilText(page, RENEWING, false)
  note('Remove a member, which renews every link', performance.now() - started)
}

export const suite: Suite = {
  title: 'A newcomer to a team, with nobody else online',
  async measure(plan) {
    const tally = new Tally()
    for (const boards of plan.isSmoke ? [20] : [20, 200]) {
      const unit = `${boards} boards, ms`
      const note: Note = (work, value, atMost) =>
        tally.add({ grid: 'Work', work, unit, targets: atMost ? [{ atMost }] : [] }, value)
      const server = await new TestServer().start()
      try {
        const { edit, owner } = await heldTeam(server.localUrl, boards)
        for (let run = 0; run < plan.runs; run++)
          await Profile.use(1, (profile) => workAtOnce(profile, edit, boards, note))
        // This ends the team's links, so it is done once.
        await Profile.use(1, (profile) => fetchAndRenew(profile, owner, boards, note))
      } finally {
        await server.stop()
      }
      plan.progress(`A team of ${boards} boards`)
    }
    return tally.rows
  },
}
