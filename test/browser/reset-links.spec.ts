import type { Page } from '@playwright/test'
import {
  draw,
  expectOneBoard,
  expectPeers,
  expectSaved,
  linksOf,
  openBoard,
  shapeCountOf,
  statusOf,
} from './support/board'
import { expect, test } from './support/fixtures'
import { openPeople, setName } from './support/people'

const OUT = 'You no longer have access to this board'

const drawBox = (page: Page, place: number) =>
  draw(page, 'r', [400 + place * 80, 400], [460 + place * 80, 460])

test('a removed person is told why and gets nothing more, while the others carry on', async ({
  newPerson,
  server,
}) => {
  const owner = await newPerson()
  const old = await linksOf(owner)
  const [kept, removed] = [await newPerson(old.edit), await newPerson(old.edit)]
  await setName(removed, 'Rex')
  await drawBox(owner, 0)
  await expectOneBoard([owner, kept, removed], 1)

  const people = await openPeople(owner)
  await people.getByRole('button', { name: 'Remove Rex' }).click()
  await owner.getByRole('dialog', { name: 'Remove Rex?' }).getByRole('button', { name: 'Remove' }).click()

  await expect(removed.getByText(OUT)).toBeVisible()
  await expect(people.getByRole('listitem')).toHaveCount(2)
  await people.getByRole('button', { name: 'Close' }).click()
  const fresh = await linksOf(owner)
  expect(fresh.edit).not.toBe(old.edit)
  for (const page of [owner, kept]) await expect(page).toHaveURL(fresh.edit!)
  await drawBox(kept, 1)
  await drawBox(owner, 2)
  await drawBox(removed, 3)
  expect(await shapeCountOf(removed)).toBe(1)
  await expectOneBoard([owner, kept], 3)
  for (const page of [kept, removed]) await expectSaved(page)

  // The server forgets the reset, so each browser remembers it, and those who were kept remind the server.
  await Promise.all([kept.goto('about:blank'), removed.goto('about:blank')])
  await server.stop()
  await server.start()
  await openBoard(removed, old.edit)
  await openBoard(kept, old.edit)
  await expect(removed.getByText(OUT)).toBeVisible()
  await expect(kept).toHaveURL(fresh.edit!)
  const stranger = await newPerson(old.edit)
  await expect(stranger.getByText(OUT)).toBeVisible()
  expect(await Promise.all([removed, stranger].map(shapeCountOf))).toEqual([1, 0])
})

test('a reset keeps those who are ticked, in every tab and at the role that they had', async ({
  newPerson,
}) => {
  const owner = await newPerson()
  const old = await linksOf(owner)
  const [viewer, dropped] = [await newPerson(old.view), await newPerson(old.view)]
  const secondTab = await openBoard(await owner.context().newPage(), old.edit)
  await setName(dropped, 'Dot')
  await expectPeers(owner, 'direct', 'direct', 'direct')

  await owner.getByRole('button', { name: 'Share', exact: true }).click()
  await owner.getByRole('button', { name: 'Reset links…' }).click()
  const reset = owner.getByRole('dialog', { name: 'Reset links?' })
  await reset.getByRole('checkbox', { name: 'Keep Dot' }).uncheck()
  await reset.getByRole('button', { name: 'Reset links' }).click()

  await expect(dropped.getByText(OUT)).toBeVisible()
  await expect(reset).toBeHidden()
  const fresh = await linksOf(owner)
  await expect(owner.getByRole('textbox', { name: 'Link' })).toHaveValue(fresh.edit!)
  await expect(secondTab).toHaveURL(fresh.edit!)
  await expect(viewer).toHaveURL(fresh.view)
  await drawBox(secondTab, 0)
  await expectOneBoard([owner, secondTab, viewer], 1)
  expect(await shapeCountOf(dropped)).toBe(0)
  const roles = await Promise.all([secondTab, viewer].map(async (page) => (await statusOf(page)).role))
  expect(roles).toEqual(['owner', 'viewer'])
})

test.describe(() => {
  // With nothing held, whoever opens the new link has to wait for the owner.
  test.use({ serverFlags: '--linger-minutes 0' })

  test('work done offline during a reset merges when its author opens the new link', async ({
    newPerson,
    server,
  }) => {
    const owner = await newPerson()
    const away = await newPerson((await linksOf(owner)).edit)
    await drawBox(owner, 0)
    await expectOneBoard([owner, away], 1)
    await expectSaved(owner)
    const { edit } = await linksOf(owner)
    await owner.goto('about:blank')
    await server.stop()
    await drawBox(away, 1)
    await expectSaved(away)
    await away.goto('about:blank')

    await server.start()
    await expectPeers(await openBoard(owner, edit))
    await owner.evaluate(() => window.meshboard.resetLinks())
    await drawBox(owner, 2)
    await openBoard(away, edit)
    await expect(away.getByText(OUT)).toBeVisible()
    expect(await shapeCountOf(owner)).toBe(2)

    const fresh = await linksOf(owner)
    await expectSaved(owner)
    await Promise.all([owner.goto('about:blank'), away.goto('about:blank')])
    await openBoard(away, fresh.edit)
    await expect(away.getByText('This board’s links were reset while you were away.')).toBeVisible()
    await expect(away.getByRole('img', { name: 'Preview of this version' })).toBeVisible()

    await openBoard(owner, fresh.edit)
    await expectOneBoard([owner, away], 3)
  })
})

test('links are not reset while nobody could be told', async ({ page, server }) => {
  const before = await linksOf(await openBoard(page))
  await (await openPeople(page)).getByRole('button', { name: 'Reset links…' }).click()
  const reset = page.getByRole('dialog', { name: 'Reset links?' })
  await expect(reset).toBeVisible()
  await server.stop()

  await reset.getByRole('button', { name: 'Reset links' }).click()

  await expect(reset.getByRole('alert')).toContainText('only while connected')
  expect(await linksOf(page)).toEqual(before)
})
