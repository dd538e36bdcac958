import { isStack, isTopic } from '../../core/board/kinds'
import { isPlaced, type Shape } from '../../core/board/shape'
import { t } from '../../core/language/translate'
import type { Command } from '../commands/command'
import type { Parts } from '../parts'
import { addCard, columnBeside, isCard } from './cards'
import { insertColumn, insertMindMap, insertTable } from './insert'
import { addLine, cellsOfLines, countOf, moveLines, openTable, removeLines, type OpenTable } from './table'
import { addSibling, addTopic, canFold, toggleFold } from './topics'

/** Makes commands that work on what `find` gives, and are off while it gives nothing. */
function commandsOn<Subject>(prefix: string, find: () => Subject | null | undefined) {
  return (
    name: string,
    label: () => string,
    run: (subject: Subject) => void,
    {
      when,
      checked,
      keys,
    }: { when?(subject: Subject): boolean; checked?(subject: Subject): boolean; keys?: string[] } = {},
  ): Command => {
    const asked = (ask?: (subject: Subject) => boolean) => (): boolean => {
      const subject = find()
      return !!subject && (ask?.(subject) ?? true)
    }
    return {
      id: `${prefix}.${name}`,
      section: 'edit',
      label,
      keys,
      keyScope: 'canvas',
      enabled: asked(when),
      checked: checked && asked(checked),
      run: () => run(find() as Subject),
    }
  }
}

function tableCommands(parts: Parts): Command[] {
  const command = commandsOn<OpenTable>('table', () => {
    const open = openTable(parts)
    return open && parts.board.mayChange(open.table) ? open : null
  })
  const inCells = { when: ({ isWhole }: OpenTable) => !isWhole }
  const labels = [
    [
      () => t('Add row above'),
      () => t('Add row below'),
      () => t('Move row up'),
      () => t('Move row down'),
      () => t('Select row'),
      () => t('Delete row'),
    ],
    [
      () => t('Add column to the left'),
      () => t('Add column to the right'),
      () => t('Move column left'),
      () => t('Move column right'),
      () => t('Select column'),
      () => t('Delete column'),
    ],
  ] as const
  const lineCommands = ([0, 1] as const).flatMap((axis) => {
    const [line, [before, after, back, on, select, remove]] = [axis ? 'column' : 'row', labels[axis]]
    return [
      command(`${line}.before`, before, (open) => addLine(parts, open, axis, open.from[axis]), inCells),
      command(`${line}.after`, after, (open) => addLine(parts, open, axis, open.to[axis] + 1)),
      command(`${line}.back`, back, (open) => moveLines(parts, open, axis, open.from[axis] - 1), {
        when: ({ from }) => from[axis] > 0,
        keys: [axis ? 'Mod+ArrowLeft' : 'Mod+ArrowUp'],
      }),
      command(`${line}.on`, on, (open) => moveLines(parts, open, axis, open.to[axis] + 2), {
        when: ({ grid, to }) => to[axis] < countOf(grid, axis) - 1,
        keys: [axis ? 'Mod+ArrowRight' : 'Mod+ArrowDown'],
      }),
      command(
        `${line}.select`,
        select,
        ({ grid, from, to }) => parts.selection.set(cellsOfLines(grid, axis, from[axis], to[axis])),
        inCells,
      ),
      command(`${line}.delete`, remove, (open) => removeLines(parts, open, axis), inCells),
    ]
  })
  return [
    ...lineCommands,
    command(
      'header',
      () => t('Header row'),
      ({ table }) => parts.board.edit((edit) => edit.update(table.id, { header: !table.header })),
      { checked: ({ table }) => table.header },
    ),
    command(
      'select',
      () => t('Select table'),
      ({ table }) => parts.selection.set([table]),
      inCells,
    ),
  ]
}

export function containerCommands(parts: Parts): Command[] {
  const { board, selection } = parts
  const onColumn = commandsOn<Shape>('selection.column', () => {
    const { only } = selection.now
    return only && (isCard(only) ? board.get(only.frame ?? '') : isStack(only) ? only : undefined)
  })
  const onTopic = commandsOn<Shape>('selection.topic', () => {
    const { only } = selection.now
    return only && isTopic(only) && board.mayChange(only) ? only : undefined
  })
  function lastInRow(column: Shape): Shape {
    const next = columnBeside(board, column, 1)
    return next && next.x - column.maxX < column.width + 48 ? lastInRow(next) : column
  }
  return [
    { id: 'insert.table', section: 'edit', label: () => t('Add a table'), run: () => insertTable(parts) },
    {
      id: 'insert.column',
      section: 'edit',
      label: () => t('Add a column of cards'),
      keywords: () => [t('Kanban')],
      run: () => insertColumn(parts),
    },
    {
      id: 'insert.mindMap',
      section: 'edit',
      label: () => t('Add a mind map'),
      run: () => insertMindMap(parts),
    },
    ...tableCommands(parts),
    onColumn(
      'card',
      () => t('Add a card'),
      (column) => addCard(parts, column, selection.now.shapes.find(isCard)),
    ),
    onColumn(
      'next',
      () => t('Add the next column'),
      (column) => insertColumn(parts, lastInRow(column)),
      {
        when: (column) => selection.now.only === column,
      },
    ),
    onTopic(
      'child',
      () => t('Add a child topic'),
      (topic) => addTopic(parts, topic),
      { keys: ['Tab'] },
    ),
    onTopic(
      'sibling',
      () => t('Add a sibling topic'),
      (topic) => addSibling(parts, topic),
      { when: isPlaced, keys: ['Enter'] },
    ),
    onTopic(
      'fold',
      () => t('Fold the branch'),
      (topic) => toggleFold(parts, topic),
      {
        when: (topic) => canFold(board, topic),
        checked: ({ folded }) => folded,
        keys: ['.'],
      },
    ),
  ]
}
