import { t } from '../../language/translate'
import { isBoolean, listOf, orNull, placed, separate, type Fields } from '../document/field'
import { isOrderKey } from '../document/order'
import type { CellFields, TableFields, TopicFields } from '../shape'
import { TEXT_STYLES } from '../style'
import { lazyPart } from '../text/lazy-part'
import { boxOutline } from './closed-shape'
import type { Arrange, Container, Form, ShapeKind } from './kind'

/** How tables, columns, mind maps and tags are laid out and drawn. Until that has come, they are not drawn. */
export const arrangedForms = lazyPart(() => import('./arranged-forms'))

const standBy: Arrange = (container, childrenOf, _, place) => {
  const { x, y, width, height } = container
  const all = [container]
  for (const shape of all) {
    place(shape, { x, y, width, height, depth: shape === container ? 0 : 1, isHidden: true })
    for (const child of childrenOf(shape)) all.push(child)
  }
}

function arranged(
  type: 'table' | 'cell' | 'column' | 'topic',
  kind: Pick<ShapeKind, 'name' | 'styles'> & Partial<Omit<ShapeKind, 'container'>>,
  container?: Omit<Container, 'isFrame'>,
): ShapeKind {
  const form = (): Form => arrangedForms()?.[type] ?? {}
  return {
    ...kind,
    container: container && {
      ...container,
      isFrame: false,
      arrange: (...all) => (form().arrange ?? standBy)(...all),
    },
    arrivesLate: true,
    isUpright: true,
    body: 'solid',
    outline: (shape, path) => (form().outline ?? boxOutline)(shape, path),
    figures: (shape, look) => form().figures?.(shape, look) ?? [],
    reach: (shape) => form().reach?.(shape) ?? 1,
    cover: (shape, theme) => form().cover?.(shape, theme) ?? null,
    textPaint: (shape, theme) => form().textPaint?.(shape, theme) ?? null,
    get layOut() {
      return form().layOut
    },
  }
}

const isOff = separate(isBoolean, false)
const rank = separate(orNull(isOrderKey), null)

export const table = arranged(
  'table',
  {
    name: () => t('Table'),
    fields: { header: isOff } satisfies Fields<TableFields>,
    hasRows: true,
    styles: [],
  },
  { lays: ({ slot }) => !!slot },
)

export const cell = arranged('cell', {
  name: () => t('Table cell'),
  fields: {
    slot: placed(orNull(listOf(isOrderKey, 2, 2)), null),
    rowOrder: rank,
    columnOrder: rank,
  } satisfies Fields<CellFields>,
  firstStyle: { fontSize: 16, align: 'start' },
  firstSize: { width: 160, height: 40 },
  styles: ['fill', ...TEXT_STYLES],
})

/** Stacks the sticky notes that are dropped on it, as cards. */
export const column = arranged(
  'column',
  {
    name: () => t('Column'),
    firstStyle: { fill: 'grey', rounding: 12 },
    firstSize: { width: 264, height: 360 },
    hasName: true,
    styles: ['fill'],
  },
  { isStack: true, lays: ({ type }) => type === 'note' },
)

/** A node of a mind map. It holds the topics below it, and one that no topic holds is the middle of a map. */
export const topic = arranged(
  'topic',
  {
    name: () => t('Topic'),
    fields: { folded: isOff, onLeft: isOff } satisfies Fields<TopicFields>,
    firstStyle: { fontSize: 18 },
    firstSize: { width: 120, height: 40 },
    styles: ['fill', 'font', 'fontSize'],
  },
  { isTree: true, lays: ({ type }) => type === 'topic' },
)
