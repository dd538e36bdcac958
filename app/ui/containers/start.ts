import ArrowDown from '@lucide/svelte/icons/arrow-down'
import ArrowLeft from '@lucide/svelte/icons/arrow-left'
import ArrowRight from '@lucide/svelte/icons/arrow-right'
import ArrowUp from '@lucide/svelte/icons/arrow-up'
import BetweenHorizontalEnd from '@lucide/svelte/icons/between-horizontal-end'
import BetweenHorizontalStart from '@lucide/svelte/icons/between-horizontal-start'
import BetweenVerticalEnd from '@lucide/svelte/icons/between-vertical-end'
import BetweenVerticalStart from '@lucide/svelte/icons/between-vertical-start'
import Columns from '@lucide/svelte/icons/columns-3'
import CornerDownRight from '@lucide/svelte/icons/corner-down-right'
import Fold from '@lucide/svelte/icons/fold-horizontal'
import Kanban from '@lucide/svelte/icons/square-kanban'
import ListPlus from '@lucide/svelte/icons/list-plus'
import Network from '@lucide/svelte/icons/network'
import PanelTop from '@lucide/svelte/icons/panel-top'
import Rows from '@lucide/svelte/icons/rows-3'
import Table from '@lucide/svelte/icons/table'
import Tag from '@lucide/svelte/icons/tag'
import Trash from '@lucide/svelte/icons/trash-2'
import { flushSync } from 'svelte'
import { isNote } from '../../core/board/kinds'
import { arrangedForms } from '../../core/board/kinds/arranged'
import { t } from '../../core/language/translate'
import { startContainers } from '../../editor/containers/start'
import type { Editor } from '../../editor/editor'
import { show } from '../chrome/slots'
import { addIcons } from '../commands/icons'
import { openDialog } from '../kit/dialogs'
import Knobs from './Knobs.svelte'

/** As in a spreadsheet, a letter or digit opens the selected cell, and goes into it. */
function typeOverCells({ board, selection, text, editable }: Editor): void {
  function onKey(event: KeyboardEvent): void {
    const { only } = selection.now
    const isLetter = /^[\p{L}\p{N}]$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey
    const isOnCanvas = (event.target as Element).id === 'canvas'
    if (
      !isLetter ||
      !isOnCanvas ||
      !only?.slot ||
      !board.mayType(only) ||
      !editable.get() ||
      text.current.get()
    )
      return
    event.stopPropagation()
    text.start(only)
    flushSync()
  }
  addEventListener('keydown', onKey, true)
}

/** Starts the tools for tables, columns and mind maps. */
export async function startContainerTools(editor: Editor): Promise<void> {
  await arrangedForms.fetch()
  startContainers(editor)
  editor.commands.add([
    {
      id: 'selection.tags',
      section: 'edit',
      label: () => t('Tags and person…'),
      keys: ['Shift+G'],
      enabled: () => editor.selection.now.unlocked.some(isNote),
      run: () => void openDialog(() => import('./TagsDialog.svelte'), { editor }),
    },
  ])
  addIcons({
    'insert.table': Table,
    'insert.column': Kanban,
    'insert.mindMap': Network,
    'table.row.before': BetweenHorizontalStart,
    'table.row.after': BetweenHorizontalEnd,
    'table.row.back': ArrowUp,
    'table.row.on': ArrowDown,
    'table.row.select': Rows,
    'table.row.delete': Trash,
    'table.column.before': BetweenVerticalStart,
    'table.column.after': BetweenVerticalEnd,
    'table.column.back': ArrowLeft,
    'table.column.on': ArrowRight,
    'table.column.select': Columns,
    'table.column.delete': Trash,
    'table.header': PanelTop,
    'table.select': Table,
    'selection.tags': Tag,
    'selection.column.card': ListPlus,
    'selection.column.next': Kanban,
    'selection.topic.child': CornerDownRight,
    'selection.topic.sibling': ListPlus,
    'selection.topic.fold': Fold,
  })
  typeOverCells(editor)
  show('canvas', Knobs, { editor })
}
