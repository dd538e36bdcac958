import assert from 'node:assert'
import { transfer } from '../../browser/support/files'
import { Profile } from '../browser/profile'
import { meshboard } from '../canvas/subjects/meshboard'
import { tldraw } from '../canvas/subjects/peers'
import type { Subject } from '../canvas/subjects/subject'
import { notes } from '../everyday'
import type { Plan, Suite } from '../suite'
import { counted, Tally } from '../tally'
import { cells, formatted, LANDMARK, outline, prose, type Language } from './contents'
import { Typist } from './typist'

const IN_A_FRAME = [{ atMost: 1000 / 60 }]
const NO_BLOCK = [{ atMost: 100 }]
const [OWN, COLLEAGUE, LONGEST] = ['Main thread, ms', 'A colleague’s main thread, ms', 'Longest task, ms']
const TYPED = { English: 'quiz vexed jumpy', Japanese: 'ぬねむゆへほ' }
const PLACES = { start: 0, middle: 0.5, end: 1 }
/** What a text is short of the longest that there can be, for the keys to fit in. */
const ROOM = 300

interface Bench {
  readonly plan: Plan
  readonly tally: Tally
  readonly url: string
  readonly profile: Profile
  /** The colleague's browser. */
  readonly other: Profile
}

/** Types a phrase and checks that the board has it once more than before. */
async function timeKeys({ tally }: Bench, typist: Typist, work: string, typed: string): Promise<void> {
  const before = await typist.countOf(typed)
  const { own, colleague } = await typist.cost(typist.keysOf(typed))
  assert.equal(await typist.countOf(typed), before + 1, `${work}: the keys did not reach the board.`)
  tally.add({ grid: 'A key', work, unit: OWN, targets: IN_A_FRAME }, own)
  tally.add({ grid: 'A key', work, unit: COLLEAGUE, targets: IN_A_FRAME }, colleague)
}

async function inNote({ plan, tally, profile }: Bench, subject: Subject, url: string, count: number) {
  const scene = notes(count, 1)
  const [x, y] = ['x', 'y'].map((axis) => Math.max(...scene.elements.map((note) => note[axis])) / 2)
  const farness = (note) => Math.hypot(note.x - x, note.y - y)
  const [nearest] = scene.elements.toSorted((a, b) => farness(a) - farness(b))
  const typist = await Typist.at(profile, url)
  await subject.addThings(typist.page, scene)
  await subject.showActualSize(typist.page, { x: x + 100, y: y + 100 })
  await typist.openText([nearest.x - x, nearest.y - y])
  const work = `A key in a formatted note, among ${counted(count)}`
  for (let run = 0; run < plan.runs; run++) {
    const { own } = await typist.cost(typist.keysOf(` ${TYPED.English}`))
    tally.add({ work, unit: OWN, targets: [{ atMostShare: 0.5 }] }, own, subject.name)
  }
  await typist.page.keyboard.press('Escape')
  assert.equal(await typist.countOf(TYPED.English), plan.runs, `${subject.name} did not keep the keys.`)
}

async function inLongText(bench: Bench, name: string, content: object, language: Language, places: string[]) {
  const typist = await Typist.at(bench.profile, bench.url)
  const shape = { type: 'text', x: 0, y: 0, width: 700, wraps: true, ...content }
  await typist.page.evaluate((one) => void window.meshboard.add([one]), shape)
  await meshboard.showActualSize(typist.page)
  await typist.invite(bench.other)
  const length = () => typist.page.evaluate(() => window.meshboard.shapes()[0].text.length)
  const before = await length()
  await typist.openText()
  assert((await length()) > before, `${name}: the first keys replaced the text.`)
  for (const place of places) {
    await typist.goTo(PLACES[place])
    for (let run = 0; run < bench.plan.runs; run++)
      await timeKeys(bench, typist, `${name}, ${place}`, TYPED[language])
  }
}

/** Pastes a table or a mind map, types in its middle, and adds to it there. */
async function inContainer(bench: Bench, name: string, text: string, add: (typist: Typist) => Promise<void>) {
  const { plan, tally } = bench
  const typist = await Typist.at(bench.profile, bench.url)
  const { page } = typist
  const size = () =>
    page.evaluate(() => window.meshboard.shapes().flatMap(({ rows }) => rows?.flat() ?? '').length)
  async function timeGrowth(work: string, input: () => Promise<unknown>): Promise<void> {
    const before = await size()
    await page.evaluate(() => window.probe.takeLongestTask())
    const { own } = await typist.cost([input])
    const longest = await page.evaluate(() => window.probe.takeLongestTask())
    assert((await size()) > before, `${work}: nothing was added.`)
    tally.add({ grid: 'Adding', work, unit: OWN }, own)
    tally.add({ grid: 'Adding', work, unit: LONGEST, targets: NO_BLOCK }, longest)
  }
  await timeGrowth(`Paste ${name}`, async () => {
    await transfer(page, 'paste', { text })
    await page.waitForFunction(() => window.meshboard.shapeCount() > 0, null, { polling: 100 })
  })
  await page.keyboard.press('Escape')
  await meshboard.showActualSize(page)
  await typist.invite(bench.other)
  await typist.openFound(LANDMARK)
  for (let run = 0; run < plan.runs; run++) {
    await timeKeys(bench, typist, `In ${name}`, TYPED.English)
    await timeGrowth(`Add to ${name}`, await add(typist))
  }
}

async function addRow({ page }: Typist): Promise<() => Promise<unknown>> {
  await page.keyboard.press('Escape')
  await page.locator('button[aria-label="Row"]').click()
  return async () => {
    await page.locator('[role=menuitem]', { hasText: 'Add row below' }).click()
    await page.waitForFunction(() => document.activeElement.role !== 'menuitem')
    await page.locator('#canvas').press('Enter')
  }
}

const addTopic =
  async ({ page }: Typist) =>
  () =>
    page.keyboard.press('Enter')

function boardsOf({ isSmoke }: Plan): [string, (bench: Bench) => Promise<void>][] {
  const [count, length] = isSmoke ? [50, 2000] : [5000, 100_000]
  const text = (language: Language, isUnbroken: boolean) => {
    const name = `${counted(length)} characters of ${language}${isUnbroken ? ' in one paragraph' : ''}`
    const places = isUnbroken ? ['middle'] : Object.keys(PLACES)
    const content = prose(length - ROOM, language, 1, isUnbroken)
    return [name, (bench) => inLongText(bench, name, { text: content }, language, places)]
  }
  const richText = () => {
    const name = `${counted(length * 0.9)} characters of formatted English`
    const markdown = formatted(prose(length * 0.9, 'English', 1), 1)
    return [name, (bench) => inLongText(bench, name, { markdown }, 'English', ['middle'])]
  }
  const table = (size: number) => {
    const name = `a table of ${counted(size)} cells`
    return [name, (bench) => inContainer(bench, name, cells(size, 1), addRow)]
  }
  const map = (size: number) => {
    const name = `a mind map of ${counted(size)} topics`
    return [name, (bench) => inContainer(bench, name, outline(size, 1), addTopic)]
  }
  async function inTldraw(bench: Bench): Promise<void> {
    const { url, stop } = await tldraw.start()
    await inNote(bench, tldraw, url, count).finally(stop)
  }
  return [
    [`${counted(count)} notes, Meshboard`, (bench) => inNote(bench, meshboard, bench.url, count)],
    [`${counted(count)} notes, tldraw`, inTldraw],
    text('English', false),
    text('Japanese', false),
    text('English', true),
    richText(),
    ...(isSmoke ? [table(50), map(20)] : [table(500), table(5000), map(200), map(2000)]),
  ]
}

export const suite: Suite = {
  title: 'Typing',
  async measure(plan) {
    const tally = new Tally()
    const { url, stop } = await meshboard.start()
    async function measureAll(profile: Profile, other: Profile): Promise<void> {
      for (const [name, measure] of boardsOf(plan).filter(([name]) => plan.includes(name))) {
        await measure({ plan, tally, url, profile, other })
        for (const { context } of [profile, other])
          for (const page of context.pages().slice(1)) await page.close()
        plan.progress(`Typing: ${name}`)
      }
    }
    await Profile.use(1, (profile) => Profile.use(1, (other) => measureAll(profile, other))).finally(stop)
    return tally.rows
  },
}
