import { announceChanges } from './announcing'
import { arrangeCommands } from './commands/arrange'
import { arrowKeyCommands } from './commands/arrow-keys'
import { frameCommands } from './commands/frames'
import { gripsFor } from './drags/grips'
import type { Editor } from './editor'

/** Adds what an editor has no use for until there is something to select. A page fetches it after its first screen. */
export function equipForSelection(editor: Editor): void {
  editor.commands.add([...arrangeCommands(editor), ...frameCommands(editor), ...arrowKeyCommands(editor)])
  editor.grips.set(gripsFor(editor))
  announceChanges(editor, editor.pointers)
}
