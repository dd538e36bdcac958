import { t } from '../../core/language/translate'
import { travel } from '../actions/history'
import type { Pointers } from '../input/pointers'
import type { Parts } from '../parts'
import type { Command } from './command'
import { chooseTool } from './tools'

/** The commands that go with the first stroke. */
export function basicCommands(parts: Parts, pointers: Pointers): Command[] {
  const { board, selection, text } = parts

  function escape(): void {
    if (pointers.escape()) return
    if (text.current.get()) text.finish()
    else if (selection.cropping.get() !== null) selection.cropping.set(null)
    else if (selection.now.ids.size > 0) selection.clear()
    else chooseTool(parts, 'select')
  }

  return [
    {
      id: 'edit.undo',
      section: 'edit',
      label: () => t('Undo'),
      keys: ['Mod+Z'],
      enabled: () => board.history.canUndo,
      run: () => travel(parts, 'undo'),
    },
    {
      id: 'edit.redo',
      section: 'edit',
      label: () => t('Redo'),
      keys: ['Mod+Shift+Z', 'Mod+Y'],
      enabled: () => board.history.canRedo,
      run: () => travel(parts, 'redo'),
    },
    {
      id: 'keyboard.escape',
      section: 'keyboard',
      label: () => t('Cancel, or select nothing'),
      keys: ['Escape'],
      keyScope: 'canvas',
      forViewers: true,
      run: escape,
    },
  ]
}
