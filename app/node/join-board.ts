import { atom } from 'nanostores'
import { blobHashOf } from '../core/access/blob-hash'
import type { Board } from '../core/board/board'
import { whenAssetsLoaded } from '../core/board/drawing/pending-assets'
import type { Pictures } from '../core/files/drawing'
import { openBoard, type OpenBoard } from '../core/open-board'
import { announce } from '../core/visits/announce'
import { BoardError } from './board-error'
import { accessIn, urlOf } from './links'
import { nodeWatchPorts } from './network'
import { nodePorts } from './ports'
import { Waits, type Waiting } from './waiting'

export interface JoinOptions extends Waiting {
  /** What others see the script as. */
  readonly name?: string
  /** For a server that has one. */
  readonly accessCode?: string
  /** Goes on without the pictures that neither the server nor anyone online gives. */
  readonly allowMissingPictures?: boolean
}

/** A board that a script or a command is on. */
export interface Joined {
  readonly opened: OpenBoard
  /** What files are imported into and exported from. */
  readonly place: Pictures & { readonly board: Board }
  readonly waits: Waits
  /** Leaves at once, whoever has the changes. */
  leave(): Promise<void>
}

function placeOf({ board, stored: { blobs } }: OpenBoard): Joined['place'] {
  return {
    board,
    get: (hash) => blobs.get(hash),
    async put(picture) {
      const hash = blobHashOf(new Uint8Array(await picture.arrayBuffer()))
      await blobs.put(hash, picture)
      return hash
    },
  }
}

/** Resolves when the whole board is here. An address with no `#…` part makes a new board. */
export async function joinBoard(link: string, options: JoinOptions): Promise<Joined> {
  const { name = 'Script', accessCode, allowMissingPictures = false } = options
  if (urlOf(link).hash && accessIn(link).own.kind)
    throw new BoardError('bad-link', 'This is a team’s link. Give the link of one of its boards.')
  const opened = await openBoard(link, {
    ...nodePorts(link, accessCode),
    profile: atom({ name, color: 'blue' }),
  })
  // A script will not be there for the reveal.
  opened.board.privateNotes.takesPart = false
  const waits = new Waits(opened, !!accessCode)
  opened.sharing.start()
  const stopAnnouncing = announce(opened, nodeWatchPorts(link))
  function leave(): Promise<void> {
    // A later change would reach nobody.
    opened.board.restrict('removed', true)
    stopAnnouncing()
    return opened.close()
  }
  try {
    await waits.arrival(options, allowMissingPictures)
    // The sizes of formatted texts follow from a layout that loads on demand.
    await whenAssetsLoaded()
  } catch (error) {
    await leave()
    throw error
  }
  return { opened, place: placeOf(opened), waits, leave }
}
