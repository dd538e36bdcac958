import { t } from '../../language/translate'
import { listOf, orNull, placed, type Fields } from '../document/field'
import { isOrderKey } from '../document/order'
import { stroked } from '../drawing/figure'
import { paintOf } from '../palette'
import type { CellFields, Shape, Writable } from '../shape'
import type { MeasureText } from '../text/fonts'
import { boxOutline } from './closed-shape'
import type { ShapeKind } from './kind'
import { rectangle } from './rectangle'

/** Cells name their row and column, so one person's new row and another's new column both survive. */
export function gridOf<Cell extends Shape>(children: readonly Cell[]): (Cell | undefined)[][] {
  const keys = (axis: 0 | 1): string[] =>
    [...new Set(children.flatMap(({ slot }) => slot?.[axis] ?? []))].sort()
  const bySlot = new Map<string, Cell[]>()
  for (const child of children.toSorted((a, b) => (a.id < b.id ? -1 : 1)))
    bySlot.set(String(child.slot), [...(bySlot.get(String(child.slot)) ?? []), child])
  const columns = keys(1)
  return keys(0).flatMap((row) => {
    const stacks = columns.map((column) => bySlot.get(String([row, column])) ?? [])
    // Two people who add a row in one place at once give it the same key, and each keeps theirs.
    const depth = Math.max(...stacks.map(({ length }) => length))
    return Array.from({ length: depth }, (_, index) => stacks.map((stack) => stack[index]))
  })
}

const largest = (lengths: readonly (number | undefined)[]): number =>
  lengths.reduce<number>((most, length = 0) => Math.max(most, length), 0)

/** A column is as wide as its widest cell, and a row as tall as its fullest. */
function arrange(
  container: Writable<Shape>,
  children: readonly Writable<Shape>[],
  measure: MeasureText,
): void {
  const rows = gridOf(children)
  const widths = rows[0]?.map((_, column) => largest(rows.map((row) => row[column]?.width))) ?? []
  let [x, y] = [container.x, container.y]
  for (const row of rows) {
    x = container.x
    for (const [column, width] of widths.entries()) {
      const child = row[column]
      if (child)
        Object.assign(child, { chosen: { width: child.width, height: child.height }, x, y, width, angle: 0 })
      x += width
    }
    const cells = row.filter((child) => child !== undefined)
    const height = largest(cells.map((child) => cell.layOut?.(child, measure).box?.height ?? child.height))
    for (const child of cells) child.height = height
    y += height
  }
  if (rows.length > 0) Object.assign(container, { width: x - container.x, height: y - container.y })
}

export const table: ShapeKind = {
  name: () => t('Table'),
  container: { isFrame: false, arrange },
  isUpright: true,
  styles: [],
  body: 'hollow',
  outline: boxOutline,
  reach: () => 1,
  figures: (shape, { theme }) => [
    stroked((path) => boxOutline(shape, path), paintOf('grey', 'ink', theme), 2),
  ],
}

export const cell: ShapeKind = {
  ...rectangle,
  name: () => t('Table cell'),
  fields: { slot: placed(orNull(listOf(isOrderKey, 2, 2)), null) } satisfies Fields<CellFields>,
  firstStyle: { stroke: 'grey', strokeWidth: 1, textColor: 'black', fontSize: 16, align: 'start' },
  firstSize: { width: 160, height: 40 },
}
