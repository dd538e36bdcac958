import { flushSync, mount } from 'svelte'
import { array, string } from 'valibot'
import { Board } from '../core/board/board'
import type { Editor } from '../editor/editor'
import { arrivedFonts, measureText, preloadFonts, watchFonts } from '../render/measure'
import type { StoredBoard } from '../core/storage/stored-board'
import App from '../ui/App.svelte'
import { browserEditor } from '../ui/canvas/browser-editor'
import { chromeCommands } from '../ui/chrome/commands'
import { createFiles, type Files } from '../ui/files/files'
import { historyCommands } from '../ui/history/commands'
import { homeCommands } from '../ui/home/commands'
import { remember } from '../ui/kit/remembered'
import { sharingCommands } from '../ui/sharing/commands'
import { profile } from '../ui/sharing/profile'
import type { Sharing } from '../ui/sharing/sharing'
import { readAddress } from './address'
import { connect } from './connect'
import { filePorts } from './file-ports'
import { chooseFirstView } from './first-view'
import { startLater } from './later'
import { restoreBoard } from './restore'
import { rememberSettings } from './settings'

/** A board that is on screen, with all that serves it. */
export interface OpenBoard {
  readonly stored: StoredBoard
  readonly editor: Editor
  readonly sharing: Sharing
  readonly files: Files
  whenSharp(): Promise<void>
}

/** Restores, indexes, mounts, and only then connects: no empty canvas flashes, and nothing waits for the network. */
export async function openBoard(): Promise<OpenBoard> {
  remember('fonts', arrivedFonts, array(string()))
  const address = readAddress()
  // A new board has no text yet.
  if (address.fragment) preloadFonts(arrivedFonts.get())
  const restored = await restoreBoard(address)
  if (restored.outcome === 'bad-link') throw new Error(restored.message)
  const { stored } = restored

  const board = new Board(stored.doc, { measure: measureText, readOnly: !stored.access.get().editor })
  stored.track(board)
  watchFonts(board)
  const editor = browserEditor(board, () => profile.get().name)
  const sharing = connect(restored, editor, !!address.kiosk)
  const files = createFiles(filePorts(editor, stored))
  editor.commands.add([
    ...homeCommands({ stored, board }),
    ...chromeCommands(editor),
    ...historyCommands({ stored, board }),
    ...files.commands,
    ...sharingCommands(sharing),
  ])
  rememberSettings(editor)
  chooseFirstView(editor, stored, sharing)
  if (stored.hasBoard && board.size === 0) editor.commands.run('tool.pen')
  const host = { editor, stored, sharing }
  // Before anything is shown, so that a kiosk's menus are never within reach.
  if (address.kiosk) await (await import('../ui/kiosk/start')).startKiosk(host, address.kiosk)

  const { whenSharp } = mount(App, { target: document.body, props: { editor, stored, sharing, files } })
  flushSync()
  sharing.start()
  const painted = whenSharp()
  startLater(host, painted, !!address.kiosk)
  if (address.showsBoards) editor.commands.run('my-boards')
  await painted
  return { stored, editor, sharing, files, whenSharp }
}
