import type { Pixels } from '../export/rasterizer'

const [PALE_PAPER, DARK_PAPER] = ['#ffffff', '#2b2e35']
/** Line art leaves at least this share of its picture clear. A screenshot with a shadow leaves less. */
const MIN_CLEAR_SHARE = 0.25
/** A step in opacity this large is the edge of a mark, where a shadow fades by less. */
const EDGE_STEP = 48
const [DARK, PALE] = [90, 225]

/**
 * The paper that a picture's marks need behind them to be seen on a board of the other theme, or `none`. What counts
 * is the colour of the marks that border on nothing.
 */
export function backingFor({ data, width, height }: Pixels): string {
  const alphaAt = (pixel: number): number => data[pixel * 4 + 3] ?? 0
  const lightnessAt = (pixel: number): number =>
    0.299 * (data[pixel * 4] ?? 0) + 0.587 * (data[pixel * 4 + 1] ?? 0) + 0.114 * (data[pixel * 4 + 2] ?? 0)
  let [clear, pale, edges, darkEdges] = [0, 0, 0, 0]
  for (let pixel = 0; pixel < width * height; pixel++) {
    const alpha = alphaAt(pixel)
    if (alpha < EDGE_STEP / 4) clear++
    else if (lightnessAt(pixel) > PALE) pale++
    const faintest = Math.min(
      alphaAt(pixel - 1),
      alphaAt(pixel + 1),
      alphaAt(pixel - width),
      alphaAt(pixel + width),
    )
    if (alpha - faintest < EDGE_STEP) continue
    edges++
    if (lightnessAt(pixel) < DARK) darkEdges++
  }
  const painted = width * height - clear
  if (clear < MIN_CLEAR_SHARE * width * height) return 'none'
  if (darkEdges > edges / 5) return PALE_PAPER
  return pale > painted * 0.9 ? DARK_PAPER : 'none'
}
