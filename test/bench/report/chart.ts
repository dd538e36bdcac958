import { figure } from './verdict'

const [WIDTH, LEFT, RIGHT, TOP, BAR, STEP] = [720, 330, 60, 40, 12, 18]
const GOAL = 2
const COLORS = { met: '#1c64d6', short: '#e08a1e' }

const text = (x: number, y: number, words: string, attributes = '') =>
  `<text x="${x.toFixed(1)}" y="${y}" ${attributes}>${words.replace(/&/g, '&amp;').replace(/</g, '&lt;')}</text>`

/** A bar for each lead over the better peer. The scale is logarithmic, and a bar starts where the two are level. */
export function chartOf(leads: readonly { label: string; lead: number }[]): string {
  const logs = [0, Math.log(GOAL), ...leads.map(({ lead }) => Math.log(lead))]
  const [least, most] = [Math.min(...logs), Math.max(...logs)]
  const placeOf = (lead: number) =>
    LEFT + ((Math.log(lead) - least) / (most - least)) * (WIDTH - LEFT - RIGHT)
  const bottom = TOP + leads.length * STEP
  const mark = (lead: number, label: string) =>
    `<path d="M${placeOf(lead).toFixed(1)} ${TOP - 4}V${bottom}" stroke="#8a919e" stroke-dasharray="3 3"/>` +
    text(placeOf(lead), bottom + 14, label, 'font-size="10" text-anchor="middle"')
  const bars = leads.flatMap(({ label, lead }, line) => {
    const [from, to] = [placeOf(1), placeOf(lead)].sort((a, b) => a - b)
    const [y, fill] = [TOP + line * STEP, lead >= GOAL ? COLORS.met : COLORS.short]
    return [
      text(LEFT - 10, y + 10, label, 'text-anchor="end"'),
      `<rect x="${from.toFixed(1)}" y="${y}" width="${(to - from).toFixed(1)}" height="${BAR}" fill="${fill}"/>`,
      text(to + 4, y + 10, `${figure(lead)}×`, 'font-size="10"'),
    ]
  })
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 24}" font-family="sans-serif" font-size="12" fill="#1e2025">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(16, 22, 'Meshboard’s lead over the better peer', 'font-size="14" font-weight="bold"'),
    mark(1, 'level'),
    mark(GOAL, 'goal'),
    ...bars,
    '</svg>\n',
  ].join('\n')
}
