import { kindOf } from '../../core/board/kinds'
import type { Editor } from '../../editor/editor'
import type { KeyInput } from '../../editor/input/events'
import { pressUndoKey } from './undo-keys'

/** The keys that mean something to the board while a text is open. False for any other. */
export function pressTextKey({ text, commands }: Editor, key: KeyInput): boolean {
  const editing = text.current.get()
  if (!editing || text.offerKey(key)) return true
  if (key.key === 'Tab' && commands.canRun('keyboard.extendRight'))
    commands.run(key.shift ? 'keyboard.extendLeft' : 'keyboard.extendRight')
  else if (
    key.key === 'Escape' ||
    key.key === 'Tab' ||
    (key.key === 'Enter' && (key.mod || kindOf(editing.shape).hasName))
  )
    text.finish()
  else return pressUndoKey(commands, key)
  return true
}
