import type { Board } from '../../board/board'
import { whenAssetsLoaded } from '../../board/drawing/pending-assets'
import type { Shape, ShapeInput } from '../../board/shape'
import type { Alignment } from '../../board/style'
import { inBold } from '../../board/text/in-bold'
import type { TextLine } from '../../board/text/lines'
import type { FormattedText } from '../../board/text/paragraphs'
import { breakText, placeText } from '../../board/text/text-block'
import { batchesOf, inSlices, partOf, type Job } from '../job'
import type { Block } from './blocks'

/** A4, in board units. */
const PAGE = { width: 794, height: 1123, margin: 72 }
const WIDTH = PAGE.width - 2 * PAGE.margin
const BOTTOM = PAGE.height - PAGE.margin
const BODY_SIZE = 14
const HEADING_SIZES = [30, 21, 16.5]
const [INDENT, MOST_INDENTS, PADDING] = [20, 12, 6]
/** What is no taller than this is not split, and a heading keeps this much room under it. */
const KEPT_TOGETHER = 90

/** A text in a row of texts that run down the page side by side. */
interface Strip {
  readonly content: FormattedText
  readonly x: number
  readonly width: number
  /** A table's cell has a box of this colour around it. */
  readonly fill?: string
}

const topOf = (line: TextLine): number => line.baseline - line.ascent
const heightOf = (lines: readonly TextLine[]): number => lines.reduce((sum, { height }) => sum + height, 0)
const bold = ({ text, runs = null }: FormattedText): FormattedText => ({ text, runs: inBold({ text, runs }) })

/** Sets blocks on pages. Each page is a frame, so the PDF writer takes them as it takes a board. */
class Pages {
  readonly shapes: Shape[] = []
  private readonly blank: Shape
  private count = 0
  private y = 0
  private last?: Block['kind']

  constructor(private readonly board: Pick<Board, 'preview' | 'measure'>) {
    this.blank = this.shape({ type: 'text' })
    this.turn()
  }

  write(block: Block): void {
    if (this.y > PAGE.margin && !(block.kind === 'list' && this.last === 'list')) this.y += 8
    this.last = block.kind
    if (block.kind === 'heading') {
      const size = HEADING_SIZES[block.level - 1] ?? BODY_SIZE
      if (this.y > PAGE.margin) this.y += size * 0.6
      if (this.y + size * 1.5 + KEPT_TOGETHER > BOTTOM) this.turn()
      this.row([{ content: bold(block), x: 0, width: WIDTH }], size)
    } else if (block.kind === 'text') this.row([{ content: block.content, x: 0, width: WIDTH }])
    else if (block.kind === 'table') this.table(block.rows)
    else
      for (const { content, depth } of block.items) {
        const x = Math.min(depth, MOST_INDENTS) * INDENT
        const bullet = { content: { text: depth ? '–' : '•' }, x: x + 4, width: INDENT }
        this.row([bullet, { content, x: x + INDENT, width: WIDTH - x - INDENT }])
        this.y += 3
      }
  }

  /** Columns share the width by the square root of their longest text, so that short ones stay readable. */
  private table(rows: readonly (readonly FormattedText[])[]): void {
    const shares = (rows[0] ?? []).map((_, at) =>
      Math.sqrt(rows.reduce((most, row) => Math.max(most, row[at]?.text.length ?? 0), 4)),
    )
    const unit = WIDTH / shares.reduce((sum, share) => sum + share, 0)
    const size = Math.max(4, Math.min(BODY_SIZE - 1, 110 / shares.length))
    for (const [down, row] of rows.entries()) {
      let right = 0
      const strips = row.map((cell, at): Strip => {
        const width = (shares[at] ?? 0) * unit
        right += width
        return { content: down ? cell : bold(cell), x: right - width, width, fill: down ? 'none' : 'grey' }
      })
      this.row(strips, size, (PADDING * size) / BODY_SIZE)
    }
    this.y += 4
  }

  private row(strips: readonly Strip[], fontSize = BODY_SIZE, padding = 0): void {
    const texts = strips.map((strip) => {
      const shape = this.text(strip.content, {
        x: strip.x + padding,
        width: strip.width - 2 * padding,
        fontSize,
      })
      return { ...strip, shape, left: [...(shape.label?.lines ?? [])] }
    })
    const whole = Math.max(...texts.map(({ left }) => heightOf(left))) + 2 * padding
    if (this.y + Math.min(whole, KEPT_TOGETHER) > BOTTOM) this.turn()
    for (;;) {
      const room = BOTTOM - this.y - 2 * padding
      const parts = texts.map(({ left }) => {
        const beyond = left.findIndex(
          (line, at) => at > 0 && topOf(line) + line.height - topOf(left[0] ?? line) > room,
        )
        return left.splice(0, beyond < 0 ? left.length : beyond)
      })
      const height = Math.max(fontSize, ...parts.map(heightOf)) + 2 * padding
      for (const [at, { shape, x, width, fill }] of texts.entries()) {
        const box = {
          type: 'rectangle',
          x: PAGE.margin + x,
          width,
          height,
          stroke: '#c4c8d0',
          strokeWidth: 0.75,
        }
        if (fill) this.add(this.shape({ ...box, fill, y: this.top + this.y }))
        this.addLines(shape, parts[at] ?? [], this.y + padding)
      }
      this.y += height
      if (texts.every(({ left }) => left.length === 0)) return
      this.turn()
    }
  }

  /** Laid out here, since a summary's text can be longer than a shape may hold. */
  private text(
    { text, runs }: FormattedText,
    { x, width, fontSize }: Pick<Shape, 'x' | 'width' | 'fontSize'>,
    align: Alignment = 'start',
  ): Shape {
    const style = { font: 'sans', fontSize, lineHeight: 1.45, align, runs } as const
    const paragraphs = breakText(text, style, width, this.board.measure)
    const label = placeText(paragraphs, { x: 0, y: 0, width, height: paragraphs.height }, 'start')
    const left = PAGE.margin + x
    return { ...this.blank, x: left, width, minX: left, maxX: left + width, label }
  }

  private shape(input: ShapeInput): Shape {
    return this.board.preview({ ...input, id: 'part' }) as Shape
  }

  private addLines(shape: Shape, lines: readonly TextLine[], top: number): void {
    const [first] = lines
    if (!shape.label || !first) return
    const [y, height] = [this.top + top, heightOf(lines)]
    const moved = lines.map((line) => ({ ...line, baseline: line.baseline - topOf(first) }))
    this.add({
      ...shape,
      y,
      height,
      minY: y,
      maxY: y + height,
      label: { ...shape.label, height, lines: moved },
    })
  }

  /** The ids keep the shapes in this order, which is the one that they are read and copied in. */
  private add(shape: Shape): void {
    this.shapes.push({ ...shape, id: String(this.shapes.length).padStart(9, '0') })
  }

  private get top(): number {
    return (this.count - 1) * 2 * PAGE.height
  }

  private turn(): void {
    this.count++
    this.y = PAGE.margin
    this.add(this.shape({ type: 'frame', y: this.top, width: PAGE.width, height: PAGE.height }))
    const number = this.text({ text: String(this.count) }, { x: 0, width: WIDTH, fontSize: 11 }, 'end')
    this.addLines(number, number.label?.lines ?? [], BOTTOM + 24)
  }
}

export async function asPages(
  blocks: readonly Block[],
  board: Pick<Board, 'preview' | 'measure'>,
  job: Job,
): Promise<Shape[]> {
  // In batches, so that a long list does not hold the thread.
  const pieces = blocks.flatMap((block): Block[] =>
    block.kind === 'list' ? batchesOf(block.items, 200).map((items) => ({ ...block, items })) : [block],
  )
  async function set(share: Job): Promise<Shape[]> {
    const pages = new Pages(board)
    await inSlices(pieces, share, (block) => pages.write(block))
    return pages.shapes
  }
  // The first pass asks for the fonts and the code that the words need.
  await set(partOf(job, 0, 0.5))
  await whenAssetsLoaded()
  return set(partOf(job, 0.5, 1))
}
