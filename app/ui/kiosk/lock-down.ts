import type { Command } from '../../editor/commands/command'
import type { CommandTable } from '../../editor/commands/table'
import './kiosk.css'

const TOOLS = 'select|hand|pen|highlighter|eraser|note|text|rectangle|ellipse|arrow'
/** A list of what is allowed, so that a new command stays off a kiosk until it is put here. */
const OFFERED = new RegExp(
  `^(tool\\.(${TOOLS})|edit\\.(undo|redo|duplicate|delete|selectAll|text)|view\\.(zoomIn|zoomOut|actualSize|fit)|keyboard\\..+|preference\\.eraserCuts)$`,
)
/** The browser's own menu leads away, and its clipboard would pass one visitor's words to the next. */
const BLOCKED_EVENTS = ['contextmenu', 'copy', 'cut', 'paste', 'drop', 'dragstart']

/** Leaves a visitor the drawing tools, and nothing that leads away from the board. */
export function lockDown(commands: CommandTable): void {
  document.documentElement.dataset.kiosk = ''
  commands.keepOnly(({ id }: Command) => OFFERED.test(id))
  for (const type of BLOCKED_EVENTS) {
    addEventListener(
      type,
      (event) => {
        event.preventDefault()
        event.stopPropagation()
      },
      { capture: true },
    )
  }
}
