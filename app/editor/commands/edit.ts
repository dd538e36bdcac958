import { ORIGIN } from '../../core/board/geometry/point'
import { kindOf } from '../../core/board/kinds'
import { pickStyle } from '../../core/board/style'
import { t } from '../../core/language/translate'
import { addBeside, toCopy } from '../actions/add'
import { copySelection } from '../actions/clipboard'
import { deleteSelection } from '../actions/delete'
import type { Parts } from '../parts'
import { holdsText } from '../text-editing'
import type { Command } from './command'

export function editCommands(parts: Parts): Command[] {
  const { board, selection, styles, text, tool, events } = parts
  const hasSelection = (): boolean => selection.now.ids.size > 0
  const canChange = (): boolean => selection.now.unlocked.length > 0
  function copy(onRefused?: () => void): void {
    const shapes = copySelection(parts) ?? ''
    const copied = parts.containers.get()?.copied(shapes)
    events.emit('copy', copied?.text ?? shapes, onRefused, copied?.html)
  }

  const commands: Omit<Command, 'section'>[] = [
    {
      id: 'edit.cut',
      label: () => t('Cut'),
      keys: ['Mod+X'],
      keyScope: 'browser',
      enabled: canChange,
      run() {
        let isCopied = true
        copy(() => (isCopied = false))
        if (isCopied) deleteSelection(parts)
      },
    },
    {
      id: 'edit.copy',
      label: () => t('Copy'),
      keys: ['Mod+C'],
      keyScope: 'browser',
      forViewers: true,
      enabled: hasSelection,
      run: () => copy(),
    },
    {
      id: 'edit.paste',
      label: () => t('Paste'),
      keys: ['Mod+V'],
      keyScope: 'browser',
      run: () => events.emit('paste'),
    },
    {
      id: 'edit.duplicate',
      label: () => t('Duplicate'),
      keys: ['Mod+D'],
      enabled: hasSelection,
      run: () => addBeside(parts, toCopy(board, selection.now.shapes), ORIGIN),
    },
    {
      id: 'edit.delete',
      label: () => t('Delete'),
      keys: ['Delete', 'Backspace'],
      enabled: canChange,
      run: () => deleteSelection(parts),
    },
    {
      id: 'edit.selectAll',
      label: () => t('Select all'),
      keys: ['Mod+A'],
      forViewers: true,
      enabled: () => board.size > 0,
      run() {
        tool.set('select')
        selection.set(board.all().filter((shape) => !shape.locked))
      },
    },
    {
      id: 'edit.text',
      label: () => t('Edit text'),
      keys: ['Enter', 'F2'],
      keyScope: 'canvas',
      enabled: () =>
        !!selection.now.only && board.mayType(selection.now.only) && holdsText(selection.now.only),
      run: () => selection.now.shapes.forEach((shape) => text.start(shape)),
    },
    {
      id: 'edit.crop',
      label: () => t('Crop image'),
      keys: ['Enter'],
      keyScope: 'canvas',
      enabled: () => canChange() && !!selection.now.only?.image,
      checked: () => selection.cropping.get() !== null,
      run: () =>
        selection.cropping.set(selection.cropping.get() === null ? (selection.now.only?.id ?? null) : null),
    },
    {
      id: 'edit.copyStyle',
      label: () => t('Copy style'),
      keys: ['Mod+Alt+C'],
      enabled: hasSelection,
      run: () =>
        selection.now.shapes
          .slice(0, 1)
          .forEach((shape) => styles.copied.set(pickStyle(shape, kindOf(shape).styles))),
    },
    {
      id: 'edit.pasteStyle',
      label: () => t('Paste style'),
      keys: ['Mod+Alt+V'],
      enabled: () => canChange() && styles.copied.get() !== null,
      run: () => styles.apply(styles.copied.get() ?? {}),
    },
  ]
  return commands.map((command) => ({ ...command, section: 'edit' }))
}
