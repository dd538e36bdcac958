import { announceChanges } from './announcing'
import { arrangeCommands } from './commands/arrange'
import { arrowKeyCommands } from './commands/arrow-keys'
import { editCommands } from './commands/edit'
import { frameCommands } from './commands/frames'
import { keyboardCommands } from './commands/keyboard'
import type { Editor } from './editor'
import type { Parts } from './parts'
import { recognize } from './recognize'
import { showSelection } from './selection-marks'
import { boxTool } from './tools/box'
import { commentTool } from './tools/comment'
import { eraserTool } from './tools/eraser'
import { handTool } from './tools/hand'
import { laserTool } from './tools/laser'
import { lineTool } from './tools/line'
import { noteTool } from './tools/note'
import { selectTool } from './tools/select'
import { textTool } from './tools/text'
import type { Tool } from './tools/tool'
import type { ToolId } from './tool-ids'

/** `type` is the tool's id, which for a tool that draws is also the kind of shape that it makes. */
type CreateTool = (parts: Parts, type: string) => Tool

const LATE_TOOLS: Readonly<Record<Exclude<ToolId, 'pen' | 'highlighter'>, CreateTool>> = {
  select: selectTool,
  lasso: selectTool,
  hand: handTool,
  eraser: eraserTool,
  rectangle: boxTool,
  ellipse: boxTool,
  diamond: boxTool,
  triangle: boxTool,
  line: lineTool,
  arrow: lineTool,
  text: textTool,
  note: noteTool,
  frame: boxTool,
  comment: commentTool,
  laser: laserTool,
}

/** Adds all that the first stroke on a new board does without: the other tools, and what works on a selection. */
export function equip(editor: Editor): void {
  const { tools, pointers, commands, events } = editor
  for (const [id, create] of Object.entries(LATE_TOOLS)) tools[id as ToolId] = create(editor, id)
  commands.add([
    ...editCommands(editor),
    ...keyboardCommands(editor, tools),
    ...arrangeCommands(editor),
    ...frameCommands(editor),
    ...arrowKeyCommands(editor),
  ])
  editor.recognizer.set(recognize)
  showSelection(editor)
  announceChanges(editor, pointers)
  events.emit('equipped')
}
