import { agedBoard, bytesOf } from '../../support/aged-board'
import { Profile } from '../browser/profile'
import { meshboard } from '../canvas/subjects/meshboard'
import { tour } from '../features/tour'
import type { Suite } from '../suite'
import { counted, Tally } from '../tally'
import { measureKioskYear } from './kiosk-year'

const [LARGE, HUGE] = [10_000, 100_000]
/** Sorting ten times as many shapes takes this many times as long. */
const FAIR_GROWTH = (HUGE * Math.log(HUGE)) / (LARGE * Math.log(LARGE))
const grid = 'Main thread, ms'

function measureVisits(tally: Tally, visits: number): void {
  const aged = agedBoard(500)
  aged.visit(visits)
  const [old, fresh] = [bytesOf(aged.doc), bytesOf(aged.freshCopy())]
  const work = `A board of 500 shapes after ${counted(visits)} visits`
  tally.add({ work, unit: 'Download, kB' }, old.download / 1000)
  tally.add({ work, unit: 'Times a fresh copy', targets: [{ atMost: 3 }] }, old.download / fresh.download)
  tally.add({ work, unit: 'An ask, kB', targets: [{ atMost: 2 }] }, old.ask / 1000)
}

/** It compares CPU time, which varies far less than a wait does, so one run of each size serves. */
export const suite: Suite = {
  title: 'Growth from 10,000 to 100,000 shapes',
  async measure(plan) {
    const tally = new Tally()
    measureVisits(tally, plan.isSmoke ? 20 : 2000)
    await measureKioskYear(tally, plan.isSmoke ? 0.1 : 365)
    const earlier = new Map<string, number>()
    const { url, stop } = await meshboard.start()
    try {
      for (const shapes of plan.isSmoke ? [20, 200] : [LARGE, HUGE]) {
        await Profile.use(1, async (profile) => {
          profile.context.setDefaultTimeout(600_000)
          const path = profile.file('scene.excalidraw', JSON.stringify(plan.scene(shapes, 101)))
          await tour(profile, url, path, (work, { busy }) => {
            // A new page's time cannot be told from the last one's.
            if (busy === undefined) return
            tally.add({ grid, work, unit: `${counted(shapes)} shapes` }, busy)
            if (earlier.has(work))
              tally.add(
                { grid, work, unit: 'Times', targets: [{ atMost: FAIR_GROWTH }] },
                busy / earlier.get(work),
              )
            earlier.set(work, busy)
          })
        })
        plan.progress(`Every feature, ${counted(shapes)} shapes`)
      }
    } finally {
      await stop()
    }
    return tally.rows
  },
}
