import type { Board } from '../../core/board/board'
import type { Box } from '../../core/board/geometry/bounds'
import type { NamedInput, ShapeInput } from '../../core/board/shape'
import type { Result, Round } from '../../core/board/voting/rounds'
import { chartIdOf, titleOf } from '../../core/board/voting/spec'
import { figuresLine, shareText } from '../../core/board/voting/wording'

export const CHART_WIDTH = 720
const PADDING = 40
const INNER = CHART_WIDTH - 2 * PADDING
const BAR = { thickness: 28, tallest: 220, figures: 150 }
const COLORS = { first: '#4353e0', other: '#8f9af0', edge: '#c4c8d0' }

type Part = ShapeInput & Box
type Previewer = Pick<Board, 'preview'>

function words(board: Previewer, text: string, at: Omit<Box, 'height'>, style: Partial<ShapeInput>): Part {
  const part = { type: 'text', text, ...at, height: 0, wraps: true, align: 'start', ...style } as const
  return { ...part, height: board.preview(part)?.height ?? 0 }
}

function bar(box: Box, fill: string): Part {
  return {
    type: 'rectangle',
    ...box,
    fill,
    stroke: 'none',
    rounding: Math.min(6, box.width / 2, box.height / 2),
  }
}

const colorOf = ({ rank }: Result): string => (rank === 1 ? COLORS.first : COLORS.other)
const bold = (text: string): Partial<ShapeInput> => ({ runs: [{ length: text.length, bold: true }] })

/** A bar under each choice, as long as its share of the answers. */
function rows(board: Previewer, round: Round, top: number): Part[] {
  let y = top
  return round.results.flatMap((result) => {
    const label = words(board, result.label, { x: PADDING, y, width: INNER - BAR.figures }, { fontSize: 24 })
    const figures = `${result.count} · ${shareText(result.count, round)}`
    const place = { x: PADDING + INNER - BAR.figures, y: y + label.height - 30, width: BAR.figures }
    const track = { x: PADDING, y: y + label.height + 6, width: INNER, height: BAR.thickness }
    const width = Math.max(12, (INNER * result.count) / (round.voters || 1))
    y = track.y + track.height + 20
    return [
      label,
      words(board, figures, place, {
        fontSize: 24,
        align: 'end',
        stroke: result.rank === 1 ? 'black' : 'grey',
      }),
      bar(track, 'grey'),
      bar({ ...track, width }, result.count > 0 ? colorOf(result) : 'grey'),
    ]
  })
}

/** A column over each number. */
function columns(board: Previewer, { results }: Round, top: number): Part[] {
  const [pitch, most] = [INNER / results.length, Math.max(1, ...results.map(({ count }) => count))]
  const floor = top + 34 + BAR.tallest
  return results.flatMap((result, index) => {
    const { count, label } = result
    const across = { x: PADDING + index * pitch, width: pitch }
    const height = Math.max(4, (BAR.tallest * count) / most)
    const box = { x: across.x + pitch * 0.1, y: floor - height, width: pitch * 0.8, height }
    const above = { ...across, y: box.y - 34 }
    return [
      bar(box, count > 0 ? colorOf(result) : 'black'),
      words(board, label, { ...across, y: floor + 10 }, { fontSize: 28, align: 'center', ...bold(label) }),
      words(board, String(count), above, { fontSize: 22, align: 'center', stroke: 'grey' }),
    ]
  })
}

/**
 * A poll's results as a group of plain shapes, which every export can draw. The card comes first, at the origin.
 * The parts and their ids follow from the question and the `edition`, so two people who reveal at once draw one chart.
 */
export function chartOf(board: Previewer, round: Round, edition: number): (NamedInput & Box)[] {
  const [id, question] = [chartIdOf(round.id), titleOf(round.spec)]
  const line = (y: number): Omit<Box, 'height'> => ({ x: PADDING, y, width: INNER })
  const title = words(board, question, line(PADDING - 6), { fontSize: 32, ...bold(question) })
  const figures = words(board, figuresLine(round), line(title.y + title.height + 4), {
    fontSize: 22,
    stroke: 'grey',
  })
  const body = (round.spec.kind === 'choice' ? rows : columns)(board, round, figures.y + figures.height + 24)
  const height = Math.max(...body.map((part) => part.y + part.height)) + PADDING
  const card = {
    ...bar({ x: 0, y: 0, width: CHART_WIDTH, height }, 'white'),
    stroke: COLORS.edge,
    rounding: 16,
  }
  return [card, title, figures, ...body].map((part, index) => ({
    ...part,
    id: index ? `${id}_${edition}_${index}` : id,
    groups: [id],
  }))
}
