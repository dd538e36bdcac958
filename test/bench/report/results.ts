import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { format, resolveConfig } from 'prettier'
import { FRAME_COST, gridOf } from '../canvas/rows'
import type { Row } from '../suite'
import { chartOf } from './chart'
import { tablesOf } from './tables'

const MANUAL = 'docs/reference/performance.md'
const TABLES = /(?<=<!-- results -->\n)[^]*(?=<!-- end of results -->)/

export interface SuiteResult {
  readonly title: string
  readonly machine: string
  readonly seconds: number
  readonly rows: readonly Row[]
}

async function write(path: string, content: string): Promise<void> {
  const options = { ...(await resolveConfig(MANUAL)), filepath: path }
  writeFileSync(path, path.endsWith('.svg') ? content : await format(content, options))
}

/** The latest result of each suite, kept in a folder as JSON, with a chart. */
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
    await write(join(this.folder, 'results.md'), this.tables())
  }

  /** Puts the figures in the manual. */
  async publish(): Promise<void> {
    await this.save('docs/reference/performance')
    await write(MANUAL, readFileSync(MANUAL, 'utf8').replace(TABLES, `\n${this.tables()}\n\n`))
  }

  private tables(): string {
    return this.order.flatMap((name) => (this.suites[name] ? tablesOf(this.suites[name]) : [])).join('\n\n')
  }

  private async save(folder: string): Promise<void> {
    mkdirSync(folder, { recursive: true })
    const short = (_: string, value: unknown) => (typeof value === 'number' ? +value.toPrecision(5) : value)
    await write(join(folder, 'results.json'), JSON.stringify(this.suites, short))
    const compared = this.suites.canvas?.rows.filter((row) => row.unit === FRAME_COST && row.peers) ?? []
    const charted = compared.findLast((row) => row.grid === gridOf(10_000)) ?? compared[0]
    if (!charted) return
    const rows = compared.filter((row) => row.grid === charted.grid)
    await write(join(folder, 'chart.svg'), chartOf(`${charted.grid}: main thread, ms a frame`, rows))
  }
}
