import type { Row } from '../suite'
import { median } from '../tally'
import type { SuiteResult } from './results'
import { figure, verdictOn } from './verdict'

const distinct = <Item>(items: Item[]): Item[] => [...new Set(items)]
const shown = (values: readonly number[]) => (values.length > 0 ? figure(median(values)) : 'cannot')

export function table(heads: string[], lines: string[][]): string {
  return [heads, heads.map(() => '---'), ...lines].map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}

function list(rows: readonly Row[]): string {
  const lines = rows.map((row) => {
    const verdict = verdictOn(row)
    const peers = Object.entries(row.peers ?? {}).map(([name, values]) => `${name}: ${shown(values)}`)
    const result = verdict ? (verdict.isMet ? 'met' : '**short**') : ''
    return [row.work, row.unit, shown(row.meshboard), peers.join(', '), verdict?.limit ?? '', result]
  })
  return table(['Work', 'Unit', 'Meshboard', 'Against', 'Target', 'Result'], lines)
}

function grid(title: string, rows: readonly Row[]): string {
  const units = distinct(rows.map(({ unit }) => unit))
  const peersIn = (unit: string) =>
    distinct(rows.flatMap((row) => (row.unit === unit ? Object.keys(row.peers ?? {}) : [])))
  function cells(work: string, unit: string): string[] {
    const row = rows.find((it) => it.work === work && it.unit === unit)
    const verdict = row && verdictOn(row)
    const own = row ? shown(row.meshboard) : ''
    const peers = peersIn(unit).map((name) => (row?.peers?.[name] ? shown(row.peers[name]) : ''))
    return [verdict && !verdict.isMet ? `**${own}, short** (${verdict.limit})` : own, ...peers]
  }
  return table(
    [title, ...units.flatMap((unit) => [unit, ...peersIn(unit)])],
    distinct(rows.map(({ work }) => work)).map((work) => [
      work,
      ...units.flatMap((unit) => cells(work, unit)),
    ]),
  )
}

export function tablesOf({ title, rows, machine, runs }: SuiteResult): string {
  const verdicts = rows.flatMap((row) => verdictOn(row) ?? [])
  const tables = distinct(rows.map((row) => row.grid)).map((name) => {
    const members = rows.filter((row) => row.grid === name)
    return name ? grid(name, members) : list(members)
  })
  const score = `Targets met: ${verdicts.filter(({ isMet }) => isMet).length} of ${verdicts.length}. Runs asked for: ${runs}. ${machine}.`
  return [`## ${title}`, score, ...tables].join('\n\n')
}
