import { join } from 'node:path'
import { Profile } from '../browser/profile'
import { diagrams, notesAndTables, photosAndPages } from '../everyday'
import type { Plan, Suite } from '../suite'
import { Tally } from '../tally'
import { courseOn, VIEWS, type Course } from './course'
import { firstLoad } from './first-load'
import { frameFloor } from './floor'
import { gridOf, note, noteFile, type Board } from './rows'
import { meshboard } from './subjects/meshboard'
import { excalidraw, tldraw } from './subjects/peers'
import type { Subject } from './subjects/subject'
import { store, trial } from './trial'

const GROUP_SIZE = 1000
const STEPS = 120
const FIRST_LOAD = {
  work: 'Code and fonts before the first stroke',
  unit: 'kB',
  targets: [{ atMostShare: 0.5 }, { atMost: 200 }],
}
const FLOOR = { work: 'For scale: a bare page that moves one element', unit: 'ms a frame' }

const everyday = (name: string, shapes: number, make): Board => ({
  name,
  shapes,
  isCompared: true,
  scene: (seed) => make(shapes, seed),
  views: ['100 %'],
})
const everydayBoards = (shapes: number): Board[] => [
  everyday('Notes and tables', shapes, notesAndTables),
  everyday('Diagrams', shapes, diagrams),
  everyday('Photos and pages', shapes, photosAndPages),
]

const boardsOf = ({ drawings }: Plan): Board[] => [
  { name: gridOf(1000), shapes: 1000, isCompared: true },
  { name: gridOf(10_000), shapes: 10_000, isCompared: true },
  ...everydayBoards(1000),
  ...(drawings ? [{ ...everyday('Real drawings', 1000, drawings), views: ['fitted'] }] : []),
  { name: gridOf(100_000), shapes: 100_000, isCompared: false },
  {
    name: `${gridOf(10_000)}, CPU 4x slower, pixel ratio 2`,
    shapes: 10_000,
    isCompared: false,
    ratio: 2,
    throttle: 4,
  },
]
const SMOKE_BOARDS: Board[] = [{ name: gridOf(300), shapes: 300, isCompared: true, views: ['fitted'] }]

/** The apps take turns, so that a machine that slows down slows them all. */
async function measureBoard(
  board: Board,
  urls: Map<Subject, string>,
  plan: Plan,
  tally: Tally,
): Promise<void> {
  const entrants = [...urls].filter(
    ([subject]) =>
      (board.isCompared || subject === meshboard) && plan.includes(`${subject.name}, ${board.name}`),
  )
  if (entrants.length === 0) return
  // Storing the largest board, or an everyday one, takes longer than all its gestures.
  const runsPerScene = board.shapes > 10_000 || board.scene ? plan.runs : 1
  await Profile.use(board.ratio ?? 1, async (profile) => {
    const blank = await profile.processMegabytes()
    const addresses = new Map<Subject, string>()
    let course: Course
    for (let run = 0; run < plan.runs; run++) {
      if (run % runsPerScene === 0) {
        course = board.scene
          ? courseOn(await board.scene(run + 1), 0)
          : courseOn(plan.scene(board.shapes, run + 1), GROUP_SIZE)
        for (const [subject, url] of entrants) {
          const { address, fileShownIn } = await store(profile, subject, url, course)
          addresses.set(subject, address)
          if (fileShownIn) noteFile(tally, board, subject.name, fileShownIn)
        }
        plan.progress(`Stored ${board.name}`)
      }
      for (const [subject, address] of addresses) {
        const figures = await trial(profile, subject, address, course, {
          views: board.views ?? VIEWS,
          throttle: board.throttle ?? 1,
          steps: plan.isSmoke ? 12 : STEPS,
          weighs: plan.isSmoke || (board.shapes >= 10_000 && !board.throttle),
          screenshots: join(plan.folder, `${subject.name}, ${board.name}`),
        })
        note(tally, board, subject.name, figures, blank)
        plan.progress(`${subject.name}, ${board.name}, run ${run + 1}`)
      }
    }
  })
}

export const suite: Suite = {
  title: 'Drawing, opening and memory',
  async measure(plan) {
    const tally = new Tally()
    const urls = new Map<Subject, string>()
    const stops = []
    try {
      for (const subject of [meshboard, excalidraw, tldraw]) {
        const { url, stop } = await subject.start()
        stops.push(stop)
        urls.set(subject, url)
      }
      if (plan.includes('First load'))
        await Profile.use(1, async (profile) => {
          for (const [{ name }, url] of urls) tally.add(FIRST_LOAD, await firstLoad(profile, url), name)
          for (let run = 0; run < plan.runs; run++) tally.add(FLOOR, await frameFloor(profile, STEPS))
        })
      for (const board of plan.isSmoke ? SMOKE_BOARDS : boardsOf(plan))
        await measureBoard(board, urls, plan, tally).catch((error) => {
          // The other boards took minutes, and their figures are kept.
          console.error(`The board “${board.name}” failed.`, error)
          process.exitCode = 1
        })
    } finally {
      await Promise.all(stops.map((stop) => stop()))
    }
    return tally.rows
  },
}
