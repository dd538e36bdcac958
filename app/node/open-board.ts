import { atom } from 'nanostores'
import { whenAssetsLoaded } from '../core/board/drawing/pending-assets'
import { openBoard as openWith, type OpenBoard } from '../core/open-board'
import { scriptingApi, type Meshboard, type ScriptingPorts } from '../core/scripting/meshboard'
import type { Sharing } from '../core/sharing/sharing'
import type { Status } from '../core/sync/status'
import { announce } from '../core/visits/announce'
import { nodeWatchPorts } from './network'
import { nodePorts } from './ports'

export interface Waiting {
  /** Gives up the wait, which otherwise lasts until someone comes. */
  readonly signal?: AbortSignal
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

/** Why waiting is of no use, if it is. */
function obstacleOf({ isOut, status }: Sharing): string | null {
  if (isOut.get()) return 'This board’s links were reset. Ask its owner for a new one.'
  const { connection } = status.get()
  if (connection.name !== 'stopped' || !connection.trouble) return null
  return connection.trouble === 'version'
    ? 'The server runs another version of Meshboard. Use the same one here.'
    : `The server could not be reached (${connection.trouble}). Check the link, and that the server is running.`
}

function until(sharing: Sharing, isDone: (status: Status) => boolean, { signal }: Waiting): Promise<void> {
  return new Promise((resolve, reject) => {
    function check(): void {
      const obstacle = obstacleOf(sharing)
      if (isDone(sharing.status.get())) resolve()
      else if (signal?.aborted) reject(signal.reason)
      else if (obstacle) reject(new Error(obstacle))
      else return
      for (const stop of stops) stop()
      signal?.removeEventListener('abort', check)
    }
    const stops = [sharing.status.listen(check), sharing.isOut.listen(check)]
    signal?.addEventListener('abort', check)
    check()
  })
}

/** Gives a way to ask whether a change made here has yet to be stored by another device, or held by the server. */
function watchHandover({ stored, sharing }: OpenBoard): () => boolean {
  let isOnlyHere = false
  stored.doc.on('update', (_update, _origin, _doc, { local }) => (isOnlyHere ||= local))
  sharing.status.listen(({ copiesElsewhere, hold, peers }) => {
    // Someone who is there should have the change by the time that the script says it is done.
    const isHeld = hold.name === 'held' && peers.length === 0
    isOnlyHere &&= copiesElsewhere === 0 && !isHeld
  })
  return () => isOnlyHere
}

/**
 * Joins the board that a link names, and resolves when it has caught up. That takes a member who has the board,
 * or a server that holds it. `name` is what others see.
 */
export async function openBoard(
  link: string,
  { name = 'Script', ...waiting }: Waiting & { readonly name?: string } = {},
): Promise<NodeBoard> {
  const opened = await openWith(link, { ...nodePorts(link), profile: atom({ name, color: 'blue' }) })
  const { sharing } = opened
  // A script will not be there for the reveal.
  opened.board.privateNotes.takesPart = false
  const isOnlyHere = watchHandover(opened)
  const api = scriptingApi(
    until(sharing, ({ state, hasBoard }) => state === 'SYNCED' && hasBoard, waiting).then(() => ({
      ...opened,
      ports,
    })),
  )
  sharing.start()
  const stopAnnouncing = announce(opened, nodeWatchPorts(link))
  function leave(): Promise<void> {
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
  return {
    ...api,
    close(closing = {}) {
      sharing.flush()
      return until(sharing, () => !isOnlyHere(), closing).finally(leave)
    },
  }
}
