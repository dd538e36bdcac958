import { existsSync } from 'node:fs'
import { arch, cpus } from 'node:os'
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { chromium } from '@playwright/test'
import { InvalidArgumentError, Option, program } from 'commander'
import { launchOptions } from '../browser/support/chromium'
import { drawingsIn } from './drawings'
import { Results } from './report/results'
import { tablesOf } from './report/tables'
import type { Plan, Suite } from './suite'

const SUITES = 'canvas extremes typing phone sync hall server features jobs team growth convert'.split(' ')

const ifThere = (path: string) => (existsSync(path) ? path : undefined)

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 1 or more.')
  return Number(text)
}

const options = program
  .name('npm run bench --')
  .addOption(new Option('--suites [names...]', 'what to measure (default: all)').choices(SUITES))
  .option('--runs <count>', 'runs to take the median of', count, 3)
  .option('--smoke', 'tiny sizes and one run, to check that the benchmark works')
  .option(
    '--scene <module>',
    'exports scene(count, seed), which returns an .excalidraw file’s content',
    ifThere('../shared/scene.mjs') ?? 'test/bench/scene.ts',
  )
  .option('--samples <folder>', 'real .excalidraw files', ifThere('../shared/samples/excalidraw'))
  .option('--only <pattern>', 'only the boards whose name matches', (source) => new RegExp(source, 'i'))
  .option('--out <folder>', 'where results and screenshots go', 'test/bench/results')
  .option('--publish', 'writes the results in that folder into docs/reference/performance.md')
  .parse()
  .opts()

async function describeMachine(): Promise<string> {
  const browser = await chromium.launch(launchOptions())
  await browser.close()
  return `Chromium ${browser.version()}, Node ${process.versions.node}, ${cpus().length} cores (${arch()} ${cpus()[0]?.model})`
}

const folder = resolve(options.out, options.smoke ? 'smoke' : '')
const results = new Results(folder, SUITES)
const machine = await describeMachine()
const plan: Plan = {
  runs: options.smoke ? 1 : options.runs,
  isSmoke: !!options.smoke,
  scene: (await import(pathToFileURL(resolve(options.scene)).href)).scene,
  drawings: options.samples && drawingsIn(options.samples),
  includes: (board) => options.only?.test(board) ?? true,
  folder,
  progress: (text) => console.error(`${String(Math.round(process.uptime())).padStart(5)} s  ${text}`),
}

// With no names, nothing is measured, and the earlier results can be published.
for (const name of options.suites === true ? [] : (options.suites ?? SUITES)) {
  const started = process.uptime()
  try {
    const { suite }: { suite: Suite } = await import(`./${name}/suite.ts`)
    const rows = await suite.measure(plan)
    const result = {
      title: suite.title,
      machine,
      runs: plan.runs,
      seconds: Math.round(process.uptime() - started),
      rows,
    }
    await results.put(name, result)
    console.log(`${tablesOf(result)}\n`)
  } catch (error) {
    console.error(`The ${name} suite failed.`, error)
    process.exitCode = 1
  }
}
if (options.publish && !process.exitCode) await results.publish()
