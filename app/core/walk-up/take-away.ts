import { atom } from 'nanostores'
import * as Y from 'yjs'
import { fragmentOf } from '../access/link'
import { copiesOf } from '../board/copies'
import { asChosen } from '../board/placement'
import { blobsOf, type Shape } from '../board/shape'
import { t } from '../language/translate'
import { openBoard, type OpenBoard, type OpenOptions } from '../open-board'
import { copyBoard } from '../storage/library/copy-board'
import { memoryStore } from '../storage/memory-store'
import type { Store } from '../storage/store'
import { isLockedOut } from '../sync/server/connection'

/** Some thousands of strokes. */
const MAX_BYTES = 4 * 2 ** 20
/** After this many failed tries, the server counts as away. */
const ATTEMPTS = 3

type Surroundings = Pick<OpenOptions, 'network' | 'measure' | 'clock' | 'onError'>

/** A drawing that waits for its visitor's phone, as a board of its own that the kiosk does not store. */
export interface TakeAway {
  /** Of a view link. */
  readonly fragment: string
  /** The server holds it for a while. Otherwise it can be fetched only until it is closed. */
  readonly isHeld: boolean
  close(): Promise<void>
}

const openInMemory = (fragment: string, surroundings: Surroundings): Promise<OpenBoard> =>
  openBoard(`meshboard:#${fragment}`, {
    ...surroundings,
    store: memoryStore(),
    profile: atom({ name: '', color: 'blue' }),
  })

/** Rejects with words for the visitor. */
export async function offerDrawing(shapes: readonly Shape[], surroundings: Surroundings): Promise<TakeAway> {
  const { board, sharing, membership, close } = await openInMemory('', surroundings)
  try {
    // A visitor can duplicate the team's pictures and commented notes.
    const plain = shapes.flatMap((shape) =>
      blobsOf(shape).length > 0 ? [] : { ...asChosen(shape), author: '', comments: [] },
    )
    board.edit((edit) => {
      edit.add(copiesOf(plain))
      edit.setTitle(t('My drawing'))
    })
    if (Y.encodeStateAsUpdate(board.doc).length > MAX_BYTES)
      throw new Error(t('This drawing is too large to take with you.'))
    sharing.start()
    const isHeld = await sharing.share().then(
      () => true,
      (error: unknown) => {
        if (sharing.status.get().connection.name !== 'joined') throw error
        return false
      },
    )
    if (isHeld) membership.seat.get().session.connection.send({ type: 'held-briefly' })
    return { fragment: fragmentOf(sharing.access.get().viewer), isHeld, close }
  } catch (error) {
    await close()
    throw error
  }
}

/** Stores an offered drawing as a new board that this device owns, and gives the fragment that opens it. */
export async function collectDrawing(
  fragment: string,
  store: Store,
  surroundings: Surroundings,
): Promise<string> {
  const { stored, sharing, close } = await openInMemory(fragment, surroundings)
  try {
    sharing.start()
    await new Promise<void>((resolve, reject) => {
      sharing.status.listen(({ hasBoard, state, peers, connection }) => {
        const isGone = state === 'SYNCED' && peers.length === 0
        if (hasBoard) resolve()
        else if (isGone || isLockedOut(connection))
          reject(new Error(t('This drawing is no longer there. A kiosk’s code works for about an hour.')))
        else if ('attempt' in connection && connection.attempt >= ATTEMPTS)
          reject(new Error(t('The server cannot be reached.')))
      })
    })
    return await copyBoard(store, stored)
  } finally {
    await close()
  }
}
