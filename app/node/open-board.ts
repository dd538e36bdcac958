import { atom } from 'nanostores'
import { whenAssetsLoaded } from '../core/board/drawing/pending-assets'
import { openBoard as openWith } from '../core/open-board'
import { scriptingApi, type Meshboard, type ScriptingPorts } from '../core/scripting/meshboard'
import { announce } from '../core/visits/announce'
import { BoardError } from './board-error'
import { accessIn, urlOf } from './links'
import { nodeWatchPorts } from './network'
import { nodePorts } from './ports'
import { Waits, type Waiting } from './waiting'

export interface OpenBoardOptions extends Waiting {
  /** What others see the script as. */
  readonly name?: string
  /** For a server that has one. */
  readonly accessCode?: string
  /** Goes on without the pictures that neither the server nor anyone online gives. */
  readonly allowMissingPictures?: boolean
}

export interface NodeBoard extends Meshboard {
  /**
   * Leaves the board, once another device or the server has every change that was made here. If it rejects, the board
   * is left all the same, and those changes may be lost.
   */
  close(waiting?: Waiting): Promise<void>
}

const onlyInPage = (name: keyof ScriptingPorts) => (): Promise<never> =>
  Promise.reject(new Error(`${name} works only in a page.`))

const ports: ScriptingPorts = {
  importFile: onlyInPage('importFile'),
  exportFile: onlyInPage('exportFile'),
  zoomToFit: onlyInPage('zoomToFit'),
}

/**
 * Joins the board that a link names, and resolves when it has caught up, pictures included. That takes a member who
 * has the board, or a server that holds it. An address with no `#…` part makes a new board.
 */
export async function openBoard(link: string, options: OpenBoardOptions = {}): Promise<NodeBoard> {
  const { name = 'Script', accessCode, allowMissingPictures = false } = options
  if (urlOf(link).hash && accessIn(link).own.kind)
    throw new BoardError('bad-link', 'This is a team’s link. Give the link of one of its boards.')
  const opened = await openWith(link, { ...nodePorts(link, accessCode), profile: atom({ name, color: 'blue' }) })
  // A script will not be there for the reveal.
  opened.board.privateNotes.takesPart = false
  const waits = new Waits(opened, !!accessCode)
  const api = scriptingApi(waits.arrival(options, allowMissingPictures).then(() => ({ ...opened, ports })))
  opened.sharing.start()
  const stopAnnouncing = announce(opened, nodeWatchPorts(link))
  function leave(): Promise<void> {
    // A later change would reach nobody.
    opened.board.restrict('removed', true)
    stopAnnouncing()
    return opened.close()
  }
  try {
    await api.ready
    // The sizes of formatted texts follow from a layout that loads on demand.
    await whenAssetsLoaded()
  } catch (error) {
    await leave()
    throw error
  }
  let closing: Promise<void> | undefined
  return { ...api, close: (waiting = {}) => (closing ??= waits.handover(waiting).finally(leave)) }
}
