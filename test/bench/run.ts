import { mkdirSync } from 'node:fs'
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { chromium } from '@playwright/test'
import { Option, program } from 'commander'
import { launchOptions } from '../browser/support/chromium'
import { Report } from './report'
import { meshboard } from './subjects/meshboard'
import { excalidraw, tldraw } from './subjects/peers'
import { trial } from './trial'

const SUBJECTS = { meshboard, excalidraw, tldraw }

const options = program
  .name('npm run bench --')
  .addOption(
    new Option('--subjects <names...>', 'the apps to time')
      .choices(Object.keys(SUBJECTS))
      .default(['meshboard']),
  )
  .option('--shapes <counts...>', 'the sizes of board', ['10000'])
  .option(
    '--scene <module>',
    'exports scene(count, seed), which returns an .excalidraw file’s content',
    'test/bench/scene.ts',
  )
  .option('--runs <count>', 'runs to take the median of, each with its own seed', Number, 5)
  .option('--steps <count>', 'input events in a gesture', Number, 90)
  .option('--ratio <ratio>', 'device pixel ratio', Number, 1)
  .option('--throttle <factor>', 'slows the CPU', Number, 1)
  .option('--only <pattern>', 'times only the work whose name matches', (source) => new RegExp(source), /./)
  .option('--screenshots <folder>', 'saves a picture of each subject and view')
  .parse()
  .opts()

const { scene } = await import(pathToFileURL(resolve(options.scene)).href)
if (options.screenshots) mkdirSync(options.screenshots, { recursive: true })
const report = new Report(options.subjects)

for (const name of options.subjects) {
  const { url, stop } = await SUBJECTS[name].start()
  const browser = await chromium.launch(launchOptions())
  try {
    for (const count of options.shapes.map(Number)) {
      for (let seed = 1; seed <= options.runs; seed++) {
        console.error(`${name}, ${count} shapes, run ${seed} of ${options.runs}`)
        const screenshots = options.screenshots && resolve(options.screenshots, `${name}-${count}`)
        report.add(
          name,
          count,
          await trial(browser, SUBJECTS[name], url, scene(count, seed), { ...options, screenshots }),
        )
      }
    }
  } finally {
    await browser.close()
    await stop()
  }
}
console.log(report.toMarkdown())
