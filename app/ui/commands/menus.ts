import Eye from '@lucide/svelte/icons/eye'
import Layers from '@lucide/svelte/icons/layers'
import Move from '@lucide/svelte/icons/move'
import Settings from '@lucide/svelte/icons/settings-2'
import SquarePen from '@lucide/svelte/icons/square-pen'
import Users from '@lucide/svelte/icons/users'
import { SECTIONS, type Command, type Section } from '../../editor/commands/command'
import type { CommandTable } from '../../editor/commands/table'
import type { Editor } from '../../editor/editor'
import { t } from '../../core/language/translate'
import type { MenuAction, MenuGroups } from '../kit/menu'
import { ICONS } from './icons'

const ORDER_COMMANDS = ['front', 'forward', 'backward', 'back'].map((name) => `arrange.${name}`)
export const ALIGN_COMMANDS = ['Left', 'Center', 'Right', 'Top', 'Middle', 'Bottom'].map(
  (side) => `arrange.align${side}`,
)
export const SPACING_COMMANDS = ['arrange.distributeAcross', 'arrange.distributeDown', 'arrange.tidy']
export const LAYOUT_COMMANDS = ['arrange.layOutDown', 'arrange.layOutAcross']
const TURN_COMMANDS = ['arrange.flipAcross', 'arrange.flipDown', 'arrange.turnRight', 'arrange.turnLeft']
/** Commands that mean something only beside a selection, and so stay out of the main menu. */
const SELECTION_COMMANDS = ['edit.text', 'edit.crop', 'edit.link', 'edit.openLink', 'files.splitIntoNotes']

const isForSelection = (id: string): boolean =>
  SELECTION_COMMANDS.includes(id) || /^(selection|table)\./.test(id)

/** What can be done to a table's rows, or to its columns. */
export const lineCommands = (line: 'row' | 'column'): string[] =>
  ['before', 'after', 'back', 'on', 'select', 'delete'].map((name) => `table.${line}.${name}`)

function itemFor(commands: CommandTable, command: Command): MenuAction {
  return {
    label: command.label(),
    icon: ICONS[command.id],
    shortcut: command.keys?.[0],
    disabled: !commands.canRun(command.id),
    checked: command.checked?.(),
    run: () => commands.run(command.id),
  }
}

const idsStarting = (commands: CommandTable, prefix: string): string[] =>
  commands.all().flatMap(({ id }) => (id.startsWith(prefix) ? id : []))

/** A menu of just these commands. */
export function listMenu(commands: CommandTable, ids: readonly string[]): MenuGroups {
  return [ids.flatMap((id) => commands.get(id) ?? []).map((command) => itemFor(commands, command))]
}

/** It goes by section, so a new command appears in it by itself. */
export function mainMenu(commands: CommandTable): MenuGroups {
  const section = (name: Section, wanted: (id: string) => boolean = () => true): MenuAction[] =>
    commands
      .all()
      .filter(({ id, section }) => section === name && wanted(id) && !isForSelection(id))
      .map((command) => itemFor(commands, command))
  const isTheme = (id: string): boolean => id.startsWith('theme.')
  const isFile = (id: string): boolean => id.startsWith('files.')
  return [
    section('board', (id) => !isFile(id)),
    section('board', isFile),
    [
      { label: SECTIONS.people(), icon: Users, groups: [section('people')] },
      ...section('workshop', (id) => id === 'workshop'),
      { label: SECTIONS.edit(), icon: SquarePen, groups: [section('edit')] },
      { label: SECTIONS.view(), icon: Eye, groups: [section('view')] },
      {
        label: SECTIONS.preferences(),
        icon: Settings,
        groups: [section('preferences', (id) => !isTheme(id)), section('preferences', isTheme)],
      },
    ],
    section('help'),
  ]
}

/** Only what can be done just now, to the selection or else to the board. */
export function contextMenu({ commands, selection }: Pick<Editor, 'commands' | 'selection'>): MenuGroups {
  const usable = (...ids: string[]): MenuAction[] =>
    (listMenu(commands, ids).flat() as MenuAction[]).filter((item) => !item.disabled)
  if (selection.now.ids.size === 0) {
    return [
      usable('edit.paste', 'files.image', 'files.mermaid'),
      usable('edit.selectAll', 'arrange.unlockAll'),
      usable('view.fit', 'view.actualSize'),
      usable('preference.grid', 'preference.snapToShapes'),
      usable('files.copyPng', 'files.export'),
    ]
  }
  return [
    usable('edit.cut', 'edit.copy', 'edit.paste', 'edit.duplicate'),
    usable(...SELECTION_COMMANDS),
    [
      { label: t('Row'), icon: ICONS['table.row.select'], groups: [usable(...lineCommands('row'))] },
      { label: t('Column'), icon: ICONS['table.column.select'], groups: [usable(...lineCommands('column'))] },
      ...usable('table.header', 'table.select'),
    ],
    usable(...idsStarting(commands, 'selection.')),
    usable('edit.copyStyle', 'edit.pasteStyle'),
    [
      { label: t('Order'), icon: Layers, groups: [usable(...ORDER_COMMANDS)] },
      {
        label: SECTIONS.arrange(),
        icon: Move,
        groups: [
          usable(...ALIGN_COMMANDS),
          usable(...SPACING_COMMANDS),
          usable(...LAYOUT_COMMANDS),
          usable(...TURN_COMMANDS),
        ],
      },
      ...usable(
        'arrange.group',
        'arrange.ungroup',
        'arrange.frame',
        'arrange.clip',
        'arrange.removeFrame',
        'arrange.lock',
        'arrange.unlock',
      ),
    ],
    usable('view.selection', 'files.copyPng', 'files.export'),
    usable('edit.delete').map((item) => ({ ...item, danger: true })),
  ]
}
