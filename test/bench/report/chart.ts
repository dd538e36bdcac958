import type { Row } from '../suite'
import { median } from '../tally'
import { figure } from './verdict'

const COLORS = ['#1c64d6', '#e08a1e', '#8a919e']
const [WIDTH, LEFT, RIGHT, TOP, BAR, GAP] = [720, 170, 50, 62, 11, 12]
const FRAME = 1000 / 60

const text = (x: number, y: number, words: string, attributes = '') =>
  `<text x="${x.toFixed(1)}" y="${y}" ${attributes}>${words.replace(/&/g, '&amp;').replace(/</g, '&lt;')}</text>`
const box = (x: number, y: number, width: number, color: string) =>
  `<rect x="${x}" y="${y}" width="${width.toFixed(1)}" height="${BAR - 1}" fill="${color}"/>`

/** Bars for rows in milliseconds a frame, on one linear scale, with a line at the length of a frame. */
export function chartOf(title: string, rows: readonly Row[]): string {
  const names = ['Meshboard', ...Object.keys(rows[0]?.peers ?? {})]
  const medians = rows.map((row) => [row.meshboard, ...Object.values(row.peers ?? {})].map(median))
  const scale = (WIDTH - LEFT - RIGHT) / Math.max(FRAME, ...medians.flat())
  const step = names.length * BAR + GAP
  const bottom = TOP + rows.length * step
  const legend = names.map(
    (name, at) => box(LEFT + at * 110, 34, 14, COLORS[at]) + text(LEFT + at * 110 + 20, 43, name),
  )
  const groups = rows.flatMap(({ work }, line) => [
    text(LEFT - 10, TOP + line * step + (names.length * BAR) / 2 + 4, work, 'text-anchor="end"'),
    ...medians[line].map((value, at) => {
      const y = TOP + line * step + at * BAR
      return (
        box(LEFT, y, value * scale, COLORS[at]) +
        text(LEFT + value * scale + 4, y + 9, figure(value), 'font-size="10"')
      )
    }),
  ])
  const frame = LEFT + FRAME * scale
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 24}" font-family="sans-serif" font-size="12" fill="#1e2025">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(16, 22, title, 'font-size="14" font-weight="bold"'),
    `<path d="M${frame.toFixed(1)} ${TOP - 6}V${bottom}" stroke="#c5c9d1" stroke-dasharray="3 3"/>`,
    text(frame - 4, bottom + 14, 'one frame at 60 Hz', 'font-size="10"'),
    ...legend,
    ...groups,
    '</svg>\n',
  ].join('\n')
}
