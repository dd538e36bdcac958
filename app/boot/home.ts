import { mount } from 'svelte'
import * as Y from 'yjs'
import { installForOfflineStart } from '../browser/offline/install'
import { onNews } from '../browser/visits/news'
import { accessFrom } from '../core/access/keys'
import { readFragment } from '../core/access/link'
import { Board } from '../core/board/board'
import { t } from '../core/language/translate'
import { measureText } from '../render/measure'
import { browserEditor } from '../ui/canvas/browser-editor'
import { takeFiles } from '../ui/files/tasks'
import { refreshBoards } from '../ui/home/boards'
import HomePage from '../ui/home/HomePage.svelte'
import { followHistory } from '../ui/home/places'
import { keepBoardsSafe } from '../ui/home/safekeeping'
import { keepSummaries } from '../ui/home/summaries'
import { profile } from '../ui/sharing/profile'
import { startTeams } from '../ui/teams/start'
import { AtHome, type Address } from './address'
import { filePorts } from './file-ports'
import { serveOtherBoards } from './visits'

/** Importing takes its styles from an editor, so Home lends it one with an empty board. */
function openFile(file: File): Promise<void> {
  const editor = browserEditor(new Board(new Y.Doc(), { measure: measureText }), () => profile.get().name)
  const noPictures = { put: async () => {}, get: async () => undefined }
  return takeFiles(filePorts(editor, noPictures), [file], { intent: 'open', at: null })
}

/** Shows Home, and joins the team that the address names, if any. Gives what a script is told if it waits for a board here. */
export async function showHome({ fragment, kiosk }: Address): Promise<AtHome> {
  if (kiosk) throw new Error(t('This is a team’s link, and a kiosk shows one board. Use that board’s link.'))
  const invitation = fragment ? accessFrom(readFragment(fragment)) : undefined
  followHistory()
  await Promise.all([refreshBoards(), startTeams(invitation)])
  mount(HomePage, { target: document.body, props: { openFile } })
  keepSummaries()
  keepBoardsSafe()
  onNews(refreshBoards)
  serveOtherBoards()
  void installForOfflineStart()
  return new AtHome(t('This is Home, where no board is open. For a new board, open /new.'))
}
