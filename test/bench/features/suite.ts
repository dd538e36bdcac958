import { Profile } from '../browser/profile'
import { meshboard } from '../canvas/subjects/meshboard'
import type { Plan, Row, Suite } from '../suite'
import { counted, Tally } from '../tally'
import { manyBoards, manyEdits, manyPhotos, megabytesForPhotos } from './hoards'
import { tour } from './tour'
import type { Note } from './user'

const [SMALL, LARGE] = [200, 10_000]
const MOST_RUNS = 3
const NO_BLOCK = [{ atMost: 100 }]

const waitOn = (shapes: number) => `${counted(shapes)} shapes, ms`

function sceneFile(profile: Profile, plan: Plan, shapes: number): string {
  return profile.file('scene.excalidraw', JSON.stringify(plan.drawings?.(shapes) ?? plan.scene(shapes, 101)))
}

async function measureTours(plan: Plan, url: string, runs: number): Promise<Row[]> {
  const tally = new Tally()
  for (const shapes of plan.isSmoke ? [SMALL] : [SMALL, LARGE]) {
    if (!plan.includes(`${counted(shapes)} shapes`)) continue
    const note: Note = (work, { wait, longestTask }) => {
      tally.add({ grid: 'Feature', work, unit: waitOn(shapes) }, wait)
      if (shapes === LARGE)
        tally.add({ grid: 'Feature', work, unit: 'Longest task, ms', targets: NO_BLOCK }, longestTask)
    }
    await Profile.use(1, async (profile) => {
      const path = sceneFile(profile, plan, shapes)
      for (let run = 1; run <= (shapes === LARGE ? runs : 1); run++) {
        await tour(profile, url, path, note)
        plan.progress(`Every feature, ${counted(shapes)} shapes, run ${run}`)
      }
    })
  }
  return tally.rows
}

async function measureHoards(plan: Plan, url: string, runs: number): Promise<Row[]> {
  const tally = new Tally()
  const note: Note = (work, { wait, longestTask }) => {
    tally.add({ grid: 'Much of one thing', work, unit: 'Wait, ms' }, wait)
    tally.add({ grid: 'Much of one thing', work, unit: 'Longest task, ms', targets: NO_BLOCK }, longestTask)
  }
  const hoards = [
    ['boards', 1000, 12, (hoard) => manyBoards(hoard, sceneFile(hoard.profile, plan, SMALL))],
    ['photos', 200, 2, manyPhotos],
    ['edits', 100_000, 20, manyEdits],
  ] as const
  for (const [things, fullSize, smokeSize, measure] of hoards) {
    const size = plan.isSmoke ? smokeSize : fullSize
    if (!plan.includes(`${counted(size)} ${things}`)) continue
    await Profile.use(1, (profile) => measure({ profile, url, size, runs, note }))
    plan.progress(`${counted(size)} ${things}`)
  }
  const photos = plan.isSmoke ? 2 : 300
  const inTurn = {
    work: `${photos} photos imported one after another`,
    unit: 'MB',
    targets: [{ atMost: 400 }],
  }
  if (plan.includes(inTurn.work) && process.platform === 'linux')
    tally.add(inTurn, await Profile.use(1, (profile) => megabytesForPhotos(profile, url, photos)))
  return tally.rows
}

export const suite: Suite = {
  title: 'Every other feature',
  async measure(plan) {
    const runs = Math.min(plan.runs, MOST_RUNS)
    const { url, stop } = await meshboard.start()
    try {
      return [...(await measureTours(plan, url, runs)), ...(await measureHoards(plan, url, runs))]
    } finally {
      await stop()
    }
  },
}
