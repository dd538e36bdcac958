import { arrowTidying } from '../core/board/board-contents'
import { stencilForms } from '../core/board/kinds/stencil'
import { formulas } from '../core/board/text/stretches'
import { formattedText } from '../core/board/text/text-block'
import { unicodeBreaks } from '../core/board/text/wrap'
import { DEFAULT_LOOK } from '../core/files/export/request'
import { UNWATCHED } from '../core/files/job'
import { scriptingApi, type Meshboard, type ScriptingPorts } from '../core/scripting/meshboard'
import { joinBoard, type Joined, type JoinOptions } from './join-board'
import type { Waiting } from './waiting'

export interface NodeBoard extends Meshboard {
  /**
   * Leaves the board, once another device or the server has every change that was made here. If it rejects, the board
   * is left all the same, and those changes may be lost.
   */
  close(waiting?: Waiting): Promise<void>
}

/** The code for files is loaded when a script first asks for it. */
function portsFor({ place }: Joined): ScriptingPorts {
  return {
    async importFile(file) {
      const { importFiles } = await import('./files/import-files')
      await importFiles([file], place, UNWATCHED)
    },
    async exportFile(format) {
      const { exportBoard } = await import('./files/export-board')
      return (await exportBoard(place, format, { ...DEFAULT_LOOK, separator: ',' }, UNWATCHED)).content
    },
    // There is no view, so a script that was written for a page has nothing to wait for.
    zoomToFit: async () => {},
  }
}

/**
 * Joins the board that a link names, and resolves when it has caught up, pictures included. That takes a member who
 * has the board, or a server that holds it. An address with no `#…` part makes a new board.
 */
export async function openBoard(link: string, options: JoinOptions = {}): Promise<NodeBoard> {
  // Joining waits for these, so that a script can read a shape's true size and path as soon as it has added it.
  for (const part of [formattedText, formulas, unicodeBreaks, stencilForms, arrowTidying]) part()
  const joined = await joinBoard(link, options)
  const { opened, waits, leave } = joined
  const api = scriptingApi(Promise.resolve({ ...opened, ports: portsFor(joined) }))
  await api.ready.catch((error: unknown) => leave().then(() => Promise.reject(error)))
  let closing: Promise<void> | undefined
  return { ...api, close: (waiting = {}) => (closing ??= waits.handover(waiting).finally(leave)) }
}
