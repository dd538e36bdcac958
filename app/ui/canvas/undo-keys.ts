import type { CommandTable } from '../../editor/commands/table'
import type { KeyInput } from '../../editor/input/events'

/** In a field that writes on the board, undo and redo are the board's and not the browser's. False for other keys. */
export function pressUndoKey(commands: CommandTable, key: KeyInput): boolean {
  const isUndo =
    key.mod && commands.boundTo(key, true).some(({ id }) => id === 'edit.undo' || id === 'edit.redo')
  return isUndo && commands.press(key, true)
}
