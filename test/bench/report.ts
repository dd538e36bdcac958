import type { Figures } from './gestures'
import { percentile } from './meter'

/** Collects runs, and gives their medians with a column for each subject. */
export class Report {
  private readonly rows = new Map<string, Record<string, number[]>>()

  constructor(private readonly subjects: readonly string[]) {}

  add(subject: string, shapes: number, results: ReadonlyMap<string, Figures>): void {
    for (const [work, figures] of results) {
      for (const [figure, value] of Object.entries(figures)) {
        const label = [shapes, work, figure].join(' | ')
        const row = this.rows.get(label) ?? {}
        this.rows.set(label, { ...row, [subject]: [...(row[subject] ?? []), value] })
      }
    }
  }

  toMarkdown(): string {
    const heads = ['Shapes', 'Work', 'Figure', ...this.subjects]
    const median = (values?: number[]) => (values ? percentile(values, 0.5).toFixed(1) : '')
    const rows = [...this.rows].map(([label, row]) => [
      label,
      ...this.subjects.map((name) => median(row[name])),
    ])
    return [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')
  }
}
