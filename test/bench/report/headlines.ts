import { FRAME_COST } from '../canvas/rows'
import type { Row } from '../suite'
import { median } from '../tally'
import type { SuiteResult } from './results'
import { table } from './tables'
import { figure, verdictOn } from './verdict'

/** A label, the unit to show, and the suite and start of the row that it stands for: its grid, work and unit. */
type Headline = readonly [label: string, unit: string, suite: string, row: string]

const gesture = (label: string, grid: string, work: string): Headline => [
  label,
  'ms a frame',
  'canvas',
  `${grid}|${work}|${FRAME_COST}`,
]

const HEADLINES: readonly Headline[] = [
  gesture('Pan 10,000 shapes, all in view', '10,000 shapes', 'Pan, fitted'),
  gesture('Zoom 10,000 shapes, all in view', '10,000 shapes', 'Zoom, fitted'),
  gesture('Draw among 1,000 shapes at 100 %', '1,000 shapes', 'Draw, 100 %'),
  gesture('Pan 1,000 shapes at 100 %', '1,000 shapes', 'Pan, 100 %'),
  gesture('Pan notes and tables at 100 %', 'Notes and tables', 'Pan, 100 %'),
  gesture('Drag a box in a diagram at 100 %', 'Diagrams', 'Drag one, 100 %'),
  ['Type in a formatted note, among 5,000', 'ms a key', 'typing', '|A key in a formatted note'],
  ['Open a stored board of 10,000 shapes', 'ms', 'canvas', '|Open 10,000 shapes'],
  ['Open a file of 1,000 shapes', 'ms', 'canvas', '|A file of 1,000 shapes'],
  ['Open a file of 10,000 shapes', 'ms', 'canvas', '|A file of 10,000 shapes'],
  ['Memory at 10,000 shapes', 'MB', 'canvas', '|Process above a blank page, 10,000 shapes'],
  ['Code and fonts before the first stroke', 'kB', 'canvas', '|Code and fonts'],
  [
    'A slow phone writes a note; a peer only shows the board',
    'ms',
    'phone',
    '|From scanning the code to a written',
  ],
  ['Send a stroke and its live ink to five others', 'bytes', 'sync', '|One stroke and its live ink'],
  ['Convert 1,000 shapes to SVG by command', 'ms', 'convert', '|Excalidraw to SVG'],
]

const keyOf = ({ grid = '', work, unit }: Row): string => [grid, work, unit].join('|')

/** The headlines that were measured beside a peer. In all of them less is better. */
export function headlinesOf(suites: Readonly<Record<string, SuiteResult>>) {
  return HEADLINES.flatMap(([label, unit, suite, start]) => {
    const row = suites[suite]?.rows.find((it) => keyOf(it).startsWith(start))
    const [best] = Object.entries(row?.peers ?? {})
      .map(([name, values]) => ({ name, value: median(values) }))
      .sort((a, b) => a.value - b.value)
    if (!best || row.meshboard.length === 0) return []
    const own = median(row.meshboard)
    return { label, unit, own, best, lead: best.value / own, isMet: verdictOn(row)?.isMet ?? true }
  })
}

export function headlineTable(headlines: ReturnType<typeof headlinesOf>): string {
  const lines = headlines.map(({ label, unit, own, best, lead, isMet }) => [
    label,
    `${figure(own)} ${unit}`,
    `${figure(best.value)} (${best.name})`,
    isMet ? `${figure(lead)}×` : `**${figure(lead)}×, short**`,
  ])
  return table(['Work', 'Meshboard', 'The better peer', 'Lead'], lines)
}
