import type { Component } from 'svelte'
import { changeableIn } from '../../editor/actions/change-kind'
import type { Editor } from '../../editor/editor'
import { isCompact } from '../kit/media'

interface Shown {
  /** Asked again at each `editor.revision`. */
  when?(editor: Editor): boolean
  /** It is shown only while a text is open. Other items are shown only while none is. */
  readonly whileTyping?: true
}

/** A command's button, shown while the command can run, or a component with buttons of its own. */
export type BarItem = Shown &
  ({ readonly command: string } | { load(): Promise<{ default: Component<{ editor: Editor }> }> })

/** On a phone these are left to the menu. */
const hasRoom = (): boolean => !isCompact.get()

const canChangeKind = (editor: Editor): boolean => changeableIn(editor).length > 0
const loadKindButton = (): Promise<{ default: Component<{ editor: Editor }> }> =>
  import('../shapes/KindButton.svelte')

const isInCells = ({ commands }: Editor): boolean => commands.canRun('table.select')

/** What the bar by the selection shows between the styles and its menu. A phone has room for eight buttons in all. */
export const BAR_ITEMS: readonly BarItem[] = [
  {
    load: loadKindButton,
    when: (editor) => canChangeKind(editor) && (hasRoom() || !!editor.selection.now.only),
  },
  // A shape that was just added from a handle is open for typing, and its kind is still to be chosen.
  {
    load: loadKindButton,
    when: (editor) => canChangeKind(editor) && (hasRoom() || !editor.selection.now.only?.text),
    whileTyping: true,
  },
  { load: () => import('../text/FormatButtons.svelte'), whileTyping: true },
  {
    load: () => import('./AlignButton.svelte'),
    when: (editor) => editor.commands.canRun('arrange.alignLeft') && !isInCells(editor),
  },
  {
    load: () => import('../containers/TableButtons.svelte'),
    when: ({ commands }) => commands.canRun('table.row.select'),
  },
  { command: 'table.header', when: ({ commands }) => !commands.canRun('table.select') },
  { command: 'table.select' },
  { command: 'selection.tags' },
  { command: 'selection.column.card', when: ({ commands }) => commands.canRun('selection.column.next') },
  { command: 'selection.column.next' },
  { command: 'selection.topic.child' },
  { command: 'selection.topic.sibling' },
  { command: 'arrange.group', when: (editor) => hasRoom() && !isInCells(editor) },
  { command: 'arrange.ungroup', when: hasRoom },
  { command: 'arrange.frame', when: ({ selection }) => hasRoom() && selection.now.ids.size > 1 },
  { command: 'arrange.clip', when: ({ selection }) => selection.now.ids.size === 1 },
  { command: 'edit.crop' },
  { command: 'arrange.unlock' },
  { command: 'selection.comment', when: (editor) => hasRoom() && !isInCells(editor) },
  { command: 'edit.duplicate', when: (editor) => !isInCells(editor) },
  { command: 'edit.delete', when: (editor) => !isInCells(editor) },
]
