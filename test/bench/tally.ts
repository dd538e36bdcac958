import type { Row } from './suite'

export const percentile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN

export const median = (values: readonly number[]): number => percentile(values, 0.5)

export const counted = (count: number): string => count.toLocaleString('en-US')

/** Gathers the values of many runs into rows, in the order that they first came. */
export class Tally {
  private readonly all = new Map<string, Row>()

  get rows(): Row[] {
    return [...this.all.values()]
  }

  add(about: Omit<Row, 'meshboard' | 'peers'>, value: number, subject = 'Meshboard'): void {
    const key = [about.grid, about.work, about.unit].join('|')
    const row = this.all.get(key) ?? { ...about, meshboard: [] }
    const withValue =
      subject === 'Meshboard'
        ? { meshboard: [...row.meshboard, value] }
        : { peers: { ...row.peers, [subject]: [...(row.peers?.[subject] ?? []), value] } }
    this.all.set(key, { ...row, ...withValue })
  }
}
