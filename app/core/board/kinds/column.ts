import { filled } from '../drawing/figure'
import { paintOf, type Theme } from '../palette'
import { compareOrder, type Shape } from '../shape'
import { placeOneLine } from '../text/text-block'
import { boxOutline } from './closed-shape'
import type { Arrange, Form } from './kind'

/** In ems of the column's name: the room for that name, around each card, and for the button that adds one. */
export const COLUMN = { head: 2.6, gap: 0.6, foot: 2.2 }

const arrange: Arrange = (column, childrenOf, fit, place) => {
  const { x, fontSize } = column
  const [cards, gap] = [childrenOf(column).sort(compareOrder), COLUMN.gap * fontSize]
  const width = Math.max(column.width, 6 * fontSize)
  let y = column.y + COLUMN.head * fontSize
  for (const card of cards) {
    const traits = { width: width - 2 * gap, depth: 1 }
    const { height } = fit(card, traits)
    place(card, { ...traits, x: x + gap, y, height })
    y += height + gap
  }
  const height = Math.max(column.height, y - column.y + COLUMN.foot * fontSize)
  place(column, { x, y: column.y, width, height, depth: 0, count: cards.length })
}

const cover = ({ fill }: Shape, theme: Theme): string | null =>
  paintOf(fill === 'none' ? 'grey' : fill, 'fill', theme)

export const column: Form = {
  arrange,
  reach: () => 0,
  cover,
  figures: (shape, { theme }) => [filled((path) => boxOutline(shape, path), cover(shape, theme))],
  layOut({ text, font, fontSize, lineHeight, width, laid }, measure) {
    const style = { font, fontSize, lineHeight, align: 'start' } as const
    const area = { x: fontSize * 0.8, y: 0, width: width - fontSize * 1.6, height: fontSize * COLUMN.head }
    const count = String(laid?.count ?? 0)
    return {
      label: placeOneLine(text, style, { ...area, width: area.width - count.length * fontSize }, measure),
      caption: placeOneLine(count, { ...style, fontSize: fontSize * 0.8, align: 'end' }, area, measure),
    }
  },
}
