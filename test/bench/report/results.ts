import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { format, resolveConfig } from 'prettier'
import type { Row } from '../suite'
import { chartOf } from './chart'
import { headlinesOf, headlineTable } from './headlines'
import { tablesOf } from './tables'

const MANUAL = 'docs/reference/performance.md'
const HEADLINES = /(?<=<!-- results -->\n)[^]*(?=<!-- end of results -->)/
const PREFACE =
  '`npm run bench` wrote this page. Figures are medians, and `results.json` has every run. One that misses its target is marked **short**, judged before rounding. Browsers report only tasks over 50 ms, so a stall or longest task of 0 means that there was none that long.'

export interface SuiteResult {
  readonly title: string
  readonly machine: string
  readonly runs: number
  readonly seconds: number
  readonly rows: readonly Row[]
}

async function write(path: string, content: string): Promise<void> {
  const options = { ...(await resolveConfig(MANUAL)), filepath: path }
  writeFileSync(path, path.endsWith('.svg') ? content : await format(content, options))
}

/** The latest result of each suite, kept in a folder as JSON, with its tables and a chart. */
export class Results {
  private readonly suites: Record<string, SuiteResult>

  constructor(
    private readonly folder: string,
    private readonly order: readonly string[],
  ) {
    mkdirSync(folder, { recursive: true })
    const path = join(folder, 'results.json')
    this.suites = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {}
  }

  async put(name: string, result: SuiteResult): Promise<void> {
    this.suites[name] = result
    await this.save(this.folder)
  }

  /** Puts the figures in the manual. */
  async publish(): Promise<void> {
    await this.save('docs/reference/performance')
    await write(
      MANUAL,
      readFileSync(MANUAL, 'utf8').replace(HEADLINES, `\n${headlineTable(headlinesOf(this.suites))}\n\n`),
    )
  }

  private tables(): string {
    const tables = this.order.flatMap((name) => (this.suites[name] ? tablesOf(this.suites[name]) : []))
    return ['# Benchmark results', PREFACE, ...tables].join('\n\n')
  }

  private async save(folder: string): Promise<void> {
    mkdirSync(folder, { recursive: true })
    const short = (_: string, value: unknown) => (typeof value === 'number' ? +value.toPrecision(5) : value)
    await write(join(folder, 'results.json'), JSON.stringify(this.suites, short))
    await write(join(folder, 'results.md'), this.tables())
    await write(join(folder, 'chart.svg'), chartOf(headlinesOf(this.suites)))
  }
}
