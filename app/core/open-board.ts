import { randomBytes } from '@noble/hashes/utils.js'
import { base64urlnopad } from '@scure/base'
import { computed, type ReadableAtom } from 'nanostores'
import { systemClock, type Clock, type RandomBytes } from '../../signaling/platform/clock'
import { linkTo } from './access/address'
import { deviceFrom, DEVICE_SEED_BYTES, type Device } from './access/device'
import { accessFrom, newBoardAccess } from './access/keys'
import { readFragment } from './access/link'
import { Board } from './board/board'
import { whenAssetsLoaded } from './board/drawing/pending-assets'
import type { MeasureText } from './board/text/fonts'
import { share, type Sharing, type SharingOptions } from './sharing/sharing'
import { deviceSeed, newRecord, reviseBoard, withKeys } from './storage/library/library'
import { sharedMarkOf } from './sharing/shared-mark'
import { storedResets } from './sharing/stored-resets'
import type { Store } from './storage/store'
import { StoredBoard } from './storage/stored-board'
import { Membership } from './sync/membership'
import type { Ports } from './sync/ports'
import type { Profile } from './sync/presence/profile'
import { loadRoomSync } from './sync/session'

export type Network = Omit<Ports, 'clock' | 'random'>

export interface OpenOptions extends SharingOptions {
  readonly store: Store
  readonly network: Network
  readonly measure: MeasureText
  /** How others see the person here. */
  readonly profile: ReadableAtom<Profile>
  /** The board is opened in the background, with nobody looking at it. */
  readonly isVisiting?: boolean
  readonly clock?: Clock
  readonly random?: RandomBytes
  /** Milliseconds since 1970, for saying when a change was made. */
  readonly date?: () => number
  /**
   * This copy held changes from before a reset that the new room must not have, so another has taken its place.
   * Nothing more is saved until the board is opened again.
   */
  onStartedOver?(): void
  /** Hears of a failure that no caller is waiting for. */
  onError(error: unknown): void
}

export interface OpenBoard {
  readonly board: Board
  readonly stored: StoredBoard
  readonly sharing: Sharing
  readonly membership: Membership
  readonly device: Device
  /** Leaves the room at once. Resolves when the store will be touched no more. */
  close(): Promise<void>
}

const TAB_BYTES = 15

/**
 * Opens the board that a link names, or a new one if the link has no fragment. Resolves with what is stored of it,
 * and touches no network until `sharing.start()`. Only a bad link rejects: if the store fails, the board works in
 * memory and `stored.saveState` says why.
 */
export async function openBoard(link: string, options: OpenOptions): Promise<OpenBoard> {
  const {
    store,
    network,
    measure,
    profile,
    clock = systemClock,
    random = randomBytes,
    date = Date.now,
  } = options
  const fragment = new URL(link).hash.slice(1)
  // Others are likely to be on a board that has a link. A failure is reported when the code is needed.
  if (fragment) loadRoomSync().catch(() => {})
  // With nowhere to keep an identity, each tab is a device of its own. The store wakes while the keys are made.
  const seeding = deviceSeed(store, random).catch(() => random(DEVICE_SEED_BYTES))
  const access = fragment ? accessFrom(readFragment(fragment)) : newBoardAccess(random)
  const [stored, seed] = await Promise.all([
    StoredBoard.open(store, access, { isNew: !fragment, clock, random }),
    seeding,
  ])
  const { successor, reset } = stored.record.get()
  if (successor) {
    await stored.close()
    const granted = accessFrom(readFragment(successor))
    await reviseBoard(store, newRecord(granted), (record) => ({ reset, ...withKeys(record, granted) })).catch(
      options.onError,
    )
    return openBoard(linkTo(access.editor ? granted.own : granted.viewer, link), options)
  }
  const device = deviceFrom(seed)
  // Each font or part that is on its way would have the whole board laid out again.
  if (fragment && stored.hasBoard) await whenAssetsLoaded()
  const board = new Board(stored.doc, {
    measure,
    readOnly: !stored.access.get().editor,
    isOwner: !!stored.access.get().owner,
    author: () => ({ device: device.subject, name: profile.get().name, at: date() }),
  })
  stored.track(board)

  // It is tried once, so that a store that fails cannot have the board opened again for ever.
  let hasTriedStartingOver = false
  function startOver(sound: Uint8Array): void {
    // A device that also holds an edit link can share the stranded changes itself.
    if (hasTriedStartingOver || stored.record.get().role !== 'viewer') return
    hasTriedStartingOver = true
    stored
      .startOver(board.all(), sound)
      .then((isDone) => isDone && options.onStartedOver?.(), options.onError)
  }

  const shared = sharedMarkOf(stored, board)
  const membership = new Membership(
    {
      identity: {
        access: stored.access.get(),
        device,
        tab: base64urlnopad.encode(random(TAB_BYTES)),
        isVisiting: options.isVisiting,
      },
      doc: stored.doc,
      profile,
      isSaved: stored.isSavedWithPictures,
      hasBoard: stored.hasBoard,
      keeping: { ...shared, stored, board },
      envelopeStoreFor: (current) => stored.envelopeStoreFor(current),
      onStranded: startOver,
      resets: storedResets(stored),
      onError: options.onError,
    },
    { ...network, clock, random },
  )
  const sharing = share({ link, board, stored, membership, device, clock, shared }, options)
  // Work that could not be stored keeps the tab here, where it can still be copied.
  const mustReopen = computed(
    [stored.isSuperseded, stored.isSaved],
    (isSuperseded, isSaved) => isSuperseded && isSaved,
  )
  const stopWaiting = mustReopen.listen((isDue) => {
    if (!isDue) return
    stopWaiting()
    void stored.close().then(options.onStartedOver)
  })
  return {
    board,
    stored,
    sharing,
    membership,
    device,
    close() {
      stopWaiting()
      sharing.stop()
      return stored.close()
    },
  }
}
