import type { Box } from '../../core/board/geometry/bounds'
import type { Point } from '../../core/board/geometry/point'
import { column, topic } from '../../core/board/kinds/arranged'
import { note } from '../../core/board/kinds/note'
import { newId } from '../../core/board/new-id'
import { placeLine } from '../../core/board/placement'
import type { IconArt, NamedInput, ShapeInput } from '../../core/board/shape'
import { newCell, newLines } from '../../core/board/table-cells'
import type { TemplateIcon } from './icon-names'
import type { SheetWords } from './words'

export type ArtOf = (name: TemplateIcon) => IconArt
export type Look = readonly [colour: string, icon: TemplateIcon]

/** Where a sheet's areas start, and the width that they share. Three of them hold three notes across each. */
export const BODY = { x: 60, y: 290, width: 2100 }
const MARGIN = 60
const GUTTER = 30
/** The room above a frame for its name. */
export const NAME_ROOM = 70

/** Boxes side by side, with widths in proportion to `shares`. */
export function row(y: number, height: number, shares: readonly number[], { x, width } = BODY): Box[] {
  const unit = (width + GUTTER) / shares.reduce((sum, share) => sum + share)
  let next = x
  return shares.map((share) => {
    next += share * unit
    return { x: Math.round(next - share * unit), y, width: Math.round(share * unit - GUTTER), height }
  })
}

/** Lays out one template: a frame with a heading and a how-to, in which areas, columns and tables are put. */
export class Sheet {
  readonly id = newId()
  private readonly parts: NamedInput[] = []
  private readonly prompts: (readonly string[])[]
  private bottom = BODY.y

  constructor(
    readonly words: SheetWords,
    [colour, icon]: Look,
    private readonly artOf: ArtOf,
  ) {
    this.prompts = [...words.areas]
    const { heading, howTo } = words
    this.icon(icon, { x: MARGIN, y: 50 }, 104, { stroke: colour, fill: colour, rounding: 24 })
    this.hint(heading, { x: 196, y: 60, width: 1960, fontSize: 66, stroke: 'black' }, true)
    for (const [at, { x, y, width }] of row(190, 0, [1, 1, 1]).entries()) {
      this.hint(String(at + 1), { x, y: y - 4, width: 40, fontSize: 34, stroke: colour }, true)
      this.hint(howTo[at] ?? '', { x: x + 40, y, width: width - 40, fontSize: 27, stroke: 'black' })
    }
  }

  add(shape: ShapeInput): string {
    const id = newId()
    this.parts.push({ frame: this.id, ...shape, id })
    this.bottom = Math.max(this.bottom, (shape.y ?? 0) + (shape.height ?? 0))
    return id
  }

  /** Words that guide, and are no part of the summary. */
  hint(text: string, style: Partial<ShapeInput>, isBold = false): void {
    const runs = isBold ? [{ length: text.length, bold: true as const }] : null
    const fixed = { type: 'text', wraps: true, locked: true, skipped: true }
    this.add({ ...fixed, text, runs, height: 30, fontSize: 25, align: 'start', stroke: 'grey', ...style })
  }

  icon(name: TemplateIcon, at: Point, size: number, style: Partial<ShapeInput>): void {
    this.add({
      type: 'icon',
      icon: this.artOf(name),
      ...at,
      width: size,
      height: size,
      locked: true,
      ...style,
    })
  }

  /** A frame for notes in each box, with the next name and prompt. Gives their ids. */
  areas(boxes: readonly Box[], looks: readonly Look[], style: Partial<ShapeInput> = {}): string[] {
    return looks.map(([fill, icon], at) => {
      const [box, [text, prompt = ''] = []] = [boxes[at] as Box, this.prompts.shift()]
      // The sheet is the slide.
      const fixed = { type: 'frame', clips: false, locked: true, skipped: true }
      const frame = this.add({ ...fixed, ...box, text, fill, fontSize: 34, ...style })
      this.icon(icon, { x: box.x + 20, y: box.y + 20 }, 48, {
        frame,
        stroke: fill === 'none' ? 'black' : fill,
      })
      this.hint(prompt, { frame, x: box.x + 84, y: box.y + 28, width: box.width - 100, stroke: 'black' })
      return frame
    })
  }

  /** A column of cards in each box, under its prompt. Gives their ids. */
  columns(boxes: readonly Box[], looks: readonly Look[]): string[] {
    return looks.map(([fill, icon], at) => {
      const [box, [text, prompt = ''] = []] = [boxes[at] as Box, this.prompts.shift()]
      this.icon(icon, { x: box.x + 4, y: box.y - 54 }, 38, { stroke: fill })
      this.hint(prompt, { x: box.x + 54, y: box.y - 49, width: box.width - 54, fontSize: 23 })
      return this.add({
        type: 'column',
        ...column.firstStyle,
        ...box,
        text,
        fill,
        fontSize: 34,
        locked: true,
      })
    })
  }

  card(frame: string | undefined, text: string): void {
    this.add({ type: 'note', ...note.firstStyle, ...note.firstSize, frame, text, fontSize: 40 })
  }

  /** A table with a header and empty rows, each of which starts with one of `starts`. */
  table(box: Box, header: readonly string[], starts: readonly string[], fill: string, frame = this.id): void {
    const id = this.add({ type: 'table', ...box, header: true, frame })
    const [columns, width, headHeight] = [newLines([], 0, header.length), box.width / header.length, 68]
    const height = (box.height - headHeight) / starts.length
    for (const [down, line] of newLines([], 0, starts.length + 1).entries())
      for (const [along, across] of columns.entries()) {
        const text = down === 0 ? header[along] : along === 0 ? starts[down - 1] : ''
        this.add({
          ...newCell(id, line, across),
          ...{ x: box.x + along * width, y: box.y, width, height: down ? height : headHeight },
          ...{ text, fontSize: 26, fill: down === 0 ? fill : text ? 'grey' : 'none' },
        })
      }
  }

  mindMap(frame: string | undefined, at: Point, [middle, ...branches]: readonly string[]): void {
    const style = { type: 'topic', ...topic.firstSize, ...at, fontSize: 25 }
    const root = this.add({ ...style, frame, text: middle, fill: 'violet' })
    for (const text of branches) this.add({ ...style, frame: root, text })
  }

  arrow(from: Point, to: Point, style: Partial<ShapeInput>): void {
    this.add({ type: 'arrow', ...placeLine([from, to]), endHead: 'arrow', strokeWidth: 3, ...style })
  }

  shapes(): NamedInput[] {
    const box = { x: 0, y: 0, width: BODY.width + 2 * MARGIN, height: this.bottom + MARGIN }
    const fixed = { type: 'frame', clips: false, locked: true, frame: null }
    return [{ ...fixed, ...box, id: this.id, text: this.words.name, fontSize: 28 }, ...this.parts]
  }
}
