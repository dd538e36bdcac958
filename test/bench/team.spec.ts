import { atom } from 'nanostores'
import { linksOf } from '../../app/core/access/address'
import { listBoards } from '../../app/core/storage/library/library'
import { openByFragment, Team } from '../../app/core/teams/team'
import { makeTeam } from '../../app/core/teams/joining'
import { moveIn } from '../../app/core/teams/moves'
import { nodePorts } from '../../app/node/ports'
import { expect, test } from '../browser/support/fixtures'

const BOARDS = 200
const NOTES = 50
const RUNS = 3
const LONG = { timeout: 280_000 }

/** Leaves a team and its boards on the server, with nobody online, and gives the fragments of its links. */
async function heldTeam(base: string) {
  const options = { ...nodePorts(base), base, profile: atom({ name: 'Ann', color: 'blue' }) }
  const team = new Team(
    await openByFragment((await makeTeam('team', 'Design', options)).fragment, options),
    options,
  )
  const notes = Array.from({ length: NOTES }, (_, at) => ({
    ...{ type: 'note' as const, width: 200, height: 200, text: `Idea ${at}` },
    ...{ x: (at % 10) * 220, y: Math.floor(at / 10) * 220 },
  }))
  for (let number = 1; number <= BOARDS; number++) {
    const { board, sharing, close } = await openByFragment('', options)
    board.edit((edit) => (edit.setTitle(number === 1 ? 'Oldest' : `Board ${number}`), edit.add(notes)))
    sharing.start()
    await sharing.share()
    await close()
  }
  for (const record of await listBoards(options.store)) await moveIn(team, record)
  team.opened.sharing.start()
  await team.opened.sharing.share()
  await team.opened.close()
  const { edit, owner } = linksOf(team.access, base)
  return { edit: `./${new URL(edit).hash}`, owner: `./${new URL(owner).hash}` }
}

/** Milliseconds since the page began to load, when its team's page first showed a card and when it had all records. */
async function listed(page) {
  const first = await page.waitForFunction(() => document.querySelector('main li a') && performance.now())
  const all = await page.waitForFunction(
    (least) =>
      Number(/(\d+) boards have yet/.exec(document.body.textContent)?.[1]) > least && performance.now(),
    BOARDS - 40,
  )
  return { first: Math.round(await first.jsonValue()), all: Math.round(await all.jsonValue()) }
}

test(`a newcomer opens a team of ${BOARDS} boards`, async ({ newProfile, server }) => {
  test.setTimeout(900_000)
  const links = await heldTeam(server.localUrl)
  const lists = []
  for (let run = 0; run < RUNS; run++) {
    const profile = await newProfile()
    const page = await profile.newPage()
    await page.goto(links.edit, { waitUntil: 'commit' })
    const { first, all } = await listed(page)
    // The oldest board is the last that the background would fetch.
    await page.getByRole('searchbox').fill('Oldest')
    await page.getByRole('link', { name: 'Oldest', exact: true }).click()
    await page.locator('canvas').first().waitFor()
    await page.evaluate(() => window.meshboard.ready)
    const opened = await page.waitForFunction(
      (count) => window.meshboard.shapeCount() === count && performance.now(),
      NOTES,
    )
    console.log(
      `First cards ${first} ms, whole list ${all} ms, a board ${Math.round(await opened.jsonValue())} ms`,
    )
    lists.push(all)
    await profile.close()
  }

  const page = await (await newProfile()).newPage()
  const start = Date.now()
  await page.goto(links.owner)
  await listed(page)
  await expect(page.getByText('yet to reach this device')).toBeHidden(LONG)
  console.log(`All boards ${Date.now() - start} ms`)
  await page.getByRole('button', { name: /\d members/ }).click()
  await page.getByRole('button', { name: 'Remove Ann' }).click()
  const removedAt = Date.now()
  await page
    .getByRole('dialog', { name: 'Remove Ann?' })
    .getByRole('button', { name: /^Remove/ })
    .click()
  await expect(page.getByText('old links')).toBeVisible()
  await expect(page.getByText('old links')).toBeHidden(LONG)
  console.log(`All boards renewed ${Date.now() - removedAt} ms`)
  expect(Math.max(...lists)).toBeLessThan(2000)
})
