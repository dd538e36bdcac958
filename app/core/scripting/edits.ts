import { canTie } from '../board/binding'
import type { Board } from '../board/board'
import { toDelete } from '../board/containers'
import { isRecord, listOf, stringUpTo } from '../board/document/field'
import { checkFields, fieldError } from '../board/document/record'
import type { Edit } from '../board/edit'
import { EditError } from '../board/edit-error'
import { isContainer, isKnownType, kindOf } from '../board/kinds'
import { arrangedForms } from '../board/kinds/arranged'
import { newId } from '../board/new-id'
import { CENTER, placeLine, pointAt, pointsOf } from '../board/placement'
import { LIMITS, type Binding, type NamedInput, type Shape, type ShapePatch } from '../board/shape'
import { fillTable } from '../board/table-cells'
import { readMarkdown } from '../board/text/markdown-reader'
import { unpackBytes } from '../files/json-bytes'
import { t } from '../language/translate'
import { hasRows } from './shapes'

/** Fields as in a `.meshboard` file. */
export interface NewShape extends Omit<ShapePatch, 'start' | 'end'> {
  readonly type: string
  readonly id?: string
  /** In place of `text`. */
  readonly markdown?: string
  /** A plain id ties the end to that shape's outline. */
  readonly start?: Binding | string | null
  readonly end?: Binding | string | null
  /** A table's cells, row by row. */
  readonly rows?: readonly (readonly string[])[]
}

type Find = (id: string) => Shape | null | undefined

const MAX_ROWS = 10_000
const MAX_COLUMNS = 1000
const isText = stringUpTo(LIMITS.textLength)
const isRows = listOf(listOf(isText, 1, MAX_COLUMNS), 1, MAX_ROWS)

function misfit(field: string, id: unknown): EditError {
  return new EditError(
    t('The “{field}” {id} names no shape that fits there, so nothing was changed.', {
      field,
      id: String(id),
    }),
  )
}

const bindingOf = (end: NewShape['start']): Binding | null | undefined =>
  typeof end === 'string' ? { shape: end, anchor: CENTER, exact: false } : end

/** A script's fields as the board takes them, checked and without `rows`. */
function fieldsFrom(type: string, given: Partial<NewShape>): ShapePatch {
  const { markdown, rows, start, end, ink, ...rest } = given
  if (markdown !== undefined && !isText(markdown)) throw fieldError('markdown')
  if (rows !== undefined && !(hasRows({ type }) && isRows(rows))) throw fieldError('rows')
  const fields = {
    ...rest,
    ink: unpackBytes(ink) as ShapePatch['ink'],
    start: bindingOf(start),
    end: bindingOf(end),
    ...(markdown !== undefined && readMarkdown(markdown)),
  }
  checkFields(type, fields, true)
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined))
}

function checkTies(id: string, type: string, { frame, start, end }: ShapePatch, find: Find): void {
  const parent = frame && find(frame)
  if (frame && !(parent && isContainer(parent) && frame !== id)) throw misfit('frame', frame)
  for (const [field, binding] of Object.entries({ start, end })) {
    const target = binding && find(binding.shape)
    if (binding && !(target && canTie({ type }, target))) throw misfit(field, binding.shape)
  }
}

/** A line that is tied at both ends needs no points of its own. */
function withPoints(shape: NamedInput, find: Find): NamedInput {
  const { x = 0, y = 0, points, start, end } = shape
  const aims = [start, end].flatMap((binding) => {
    const target = binding && find(binding.shape)
    return target ? pointAt(target, binding.anchor) : []
  })
  if (points) return { ...shape, ...placeLine(pointsOf({ x, y, points })) }
  return aims.length === 2 ? { ...shape, ...placeLine(aims) } : shape
}

/** Makes a table's cells say this, keeping those that it has. */
function writeRows(
  edit: Edit,
  table: string,
  cells: readonly Shape[],
  rows: NonNullable<NewShape['rows']>,
  width?: number,
): void {
  const grid = arrangedForms()?.gridOf(cells)
  if (!grid) throw new Error(t('The board is not open yet. Wait for meshboard.ready first.'))
  const count = rows.reduce((most, { length }) => Math.max(most, length), 0)
  const look = width ? { width: width / count } : {}
  const block = rows.map((texts) =>
    Array.from({ length: count }, (_, at) => ({ ...look, text: texts[at] ?? '' })),
  )
  fillTable(
    edit,
    table,
    grid.slice(0, rows.length).map((row) => row.slice(0, count)),
    block,
  )
  edit.remove(
    grid.flatMap((row, index) => row.slice(index < rows.length ? count : 0).flatMap((one) => one?.id ?? [])),
  )
}

export function addShapes(board: Board, shapes: readonly NewShape[]): string[] {
  board.requireEditable()
  if (!Array.isArray(shapes)) throw fieldError('shapes')
  const inputs = shapes.map((given: NewShape): NamedInput => {
    if (!isRecord(given) || !isKnownType(given.type)) throw fieldError('type')
    if (hasRows(given) && !given.rows) throw fieldError('rows')
    const { firstStyle, firstSize, firstFields } = kindOf(given)
    return {
      id: newId(),
      type: given.type,
      ...firstStyle,
      ...firstSize,
      ...firstFields,
      ...fieldsFrom(given.type, given),
    }
  })
  const byId = new Map(inputs.map((input) => [input.id, input]))
  const previews = new Map<string, Shape | null>()
  const find: Find = (id) => {
    const input = byId.get(id)
    if (input && !previews.has(id)) previews.set(id, board.preview(input))
    return input ? previews.get(id) : board.get(id)
  }
  for (const input of inputs) checkTies(input.id, input.type, input, find)
  return board.edit((edit) => {
    const ids = edit.add(inputs.map((input) => withPoints(input, find)))
    for (const [index, id] of ids.entries()) {
      const { rows, width } = shapes[index] as NewShape
      if (rows) writeRows(edit, id, [], rows, width)
    }
    return ids
  })
}

export function updateShape(board: Board, id: string, patch: Partial<NewShape>): void {
  board.requireEditable()
  const shape = board.get(id)
  if (!shape) throw misfit('id', id)
  if (!isRecord(patch)) throw fieldError('patch')
  if (patch.id !== undefined && patch.id !== id) throw fieldError('id')
  const fields = fieldsFrom(shape.type, patch)
  checkTies(id, shape.type, fields, board.get)
  board.edit((edit) => {
    edit.update(id, fields)
    if (patch.rows) writeRows(edit, id, board.childrenOf(id), patch.rows)
  })
}

/** As deleting them by hand does, it takes what containers hold too. */
export function removeShapes(board: Board, ids: readonly string[]): void {
  board.requireEditable()
  if (!Array.isArray(ids) || ids.some((id) => typeof id !== 'string')) throw fieldError('ids')
  board.edit((edit) => edit.remove([...ids, ...toDelete(board, board.getMany(ids)).ids]))
}
