import { atom, computed, type ReadableAtom } from 'nanostores'
import type * as Y from 'yjs'
import type { Cancel, Clock } from '../../../signaling/platform/clock'
import { linksOf, type Links } from '../access/address'
import type { Device } from '../access/device'
import type { Access } from '../access/keys'
import { IDLE, type Activity } from '../board/activity'
import type { Board } from '../board/board'
import { copyBoard } from '../storage/library/copy-board'
import type { StoredBoard } from '../storage/stored-board'
import type { Membership } from '../sync/membership'
import type { Seat } from '../sync/seat'
import type { Session } from '../sync/session'
import type { Companion, Status } from '../sync/status'
import { picturesFor, type PictureSource } from './pictures'
import { followResets } from './resets'
import type { SharedMark } from './shared-mark'

/** This tab's place among the people on a board. It stays the same object when the links are reset. */
export interface Sharing {
  readonly status: ReadableAtom<Status>
  readonly access: ReadableAtom<Access>
  /** The links were reset without this device. */
  readonly isOut: ReadableAtom<boolean>
  /** When this device last had reason to think that it had everyone's changes, in milliseconds since 1970. */
  readonly inStepAt: ReadableAtom<number | undefined>
  readonly companions: ReadableAtom<readonly Companion[]>
  /** This device, as peers know it. */
  readonly subject: string
  /** This tab, as the server's log names it. */
  readonly channel: string
  /** Opens the first connection. */
  start(): void
  /** Leaves for good. */
  stop(): void
  /** Lets the board leave this device, without connecting. */
  markShared(): void
  /** Marks the board as shared. Resolves once the server holds it, and rejects with the cause if it cannot. */
  share(): Promise<void>
  /** Sends the server the latest changes within this call, for a tab that may be about to close. */
  flush(): void
  /** An owner's switch. Turning it off drops the server's copy. */
  allowHolding(isAllowed: boolean): void
  /** Shows everyone this person's cursor, selection and gesture. */
  setActivity(activity: Activity): void
  /** Tells everyone what `read` gives: now, as they arrive, and from time to time. */
  shareRoomState(read: () => unknown): void
  /** Tries the server now, or checks that the connection to it still works. */
  retry(): void
  /** Replaces the connection to the server, even one that looks open. */
  reconnect(): void
  /** For `boardDigest`. There is none until the room's code has come. */
  roomDigest(): string | undefined
  /** At the address that the board was opened from. */
  links(): Links
  /** From this device, or else from a peer, however long it takes for one who has it to come. */
  readonly loadPicture: PictureSource['load']
  /** Makes new links, and brings along the devices that are named. */
  resetLinks(keptSubjects: readonly string[]): Promise<void>
  /** Stores a new board with the same content, which this device owns, and gives the fragment that opens it. */
  copy(): Promise<string>
}

export interface SharingOptions {
  /** Passes changes between this device's tabs on one room, with or without a network. */
  syncTabs?(doc: Y.Doc, room: string): Cancel
  /** Nobody is there to ask for another try, so the server is tried for ever. */
  readonly isUnattended?: boolean
}

interface Parts {
  readonly link: string
  readonly board: Board
  readonly stored: StoredBoard
  readonly membership: Membership
  readonly device: Device
  readonly clock: Clock
  readonly shared: SharedMark
}

/** One of a session's stores, whichever session the tab has. */
function ofSession<Value>(
  seat: ReadableAtom<Seat>,
  pick: (session: Session) => ReadableAtom<Value>,
): ReadableAtom<Value> {
  const current = atom(pick(seat.get().session).get())
  let unsubscribe: Cancel | undefined
  seat.subscribe(({ session }) => {
    unsubscribe?.()
    unsubscribe = pick(session).subscribe((value) => current.set(value))
  })
  return current
}

/** Joins a restored board to the people on it. Nothing is opened until `start`. */
export function share(
  { link, board, stored, membership, device, clock, shared }: Parts,
  { syncTabs, isUnattended }: SharingOptions,
): Sharing {
  const { seat } = membership
  const pictures = picturesFor(stored, board, seat, clock)
  const status = ofSession(seat, (session) => session.status)
  let activity = IDLE
  let roomState = (): unknown => undefined
  let tabs: { room: string; stop?: Cancel } | undefined
  const cleanups = [...followResets(membership, stored, board), pictures.stop, () => tabs?.stop?.()]

  cleanups.push(status.subscribe(({ isOutdated }) => isOutdated && board.restrict('outdated', true)))

  function enter({ session, access }: Seat): void {
    if (isUnattended) session.connection.neverGiveUp()
    session.setActivity(activity)
    session.setRoomState(roomState)
    // A viewer's document changes only through the gate, so only editors' tabs are joined.
    const room = access.editor ? access.room : ''
    if (room === tabs?.room) return
    tabs?.stop?.()
    tabs = { room, stop: room ? syncTabs?.(stored.doc, room) : undefined }
  }

  const sharing: Sharing = {
    status,
    companions: ofSession(seat, (session) => session.companions),
    access: computed(seat, ({ access }) => access),
    isOut: computed(seat, ({ isOut }) => isOut),
    inStepAt: computed(stored.record, ({ inStepAt }) => inStepAt),
    subject: device.subject,
    get channel() {
      return seat.get().session.channel
    },
    start() {
      cleanups.push(
        seat.subscribe(enter),
        status.listen(({ peers, visitors }) => peers.length + visitors.length > 0 && pictures.share()),
        // The board is stored first, so that a tab that closes in between still knows that it is waiting.
        computed([status, stored.isSaved], ({ hasBoard }, isSaved) => hasBoard && isSaved).listen(
          (isHere) => isHere && stored.noteArrived(),
        ),
      )
      membership.connect()
    },
    markShared: shared.mark,
    async share() {
      shared.mark()
      const { session } = seat.get()
      const [{ untilHeld }] = await Promise.all([import('./until-held'), session.loadRoom()])
      session.connection.revive()
      session.room?.keeper.hurry()
      return untilHeld(sharing)
    },
    flush: () => seat.get().session.room?.flush(),
    allowHolding: (isAllowed) => seat.get().session.room?.keeper.allow(isAllowed),
    stop() {
      sharing.flush()
      for (const cleanup of cleanups.splice(0)) cleanup()
      membership.stop()
    },
    setActivity: (current) => seat.get().session.setActivity((activity = current)),
    shareRoomState: (read) => seat.get().session.setRoomState((roomState = read)),
    retry: () => membership.connect(),
    reconnect() {
      const { session, isOut } = seat.get()
      if (!isOut && !membership.takeUpReset()) session.connection.reconnect()
    },
    roomDigest: () => seat.get().session.digest(),
    links: () => linksOf(seat.get().access, link),
    loadPicture: pictures.load,
    resetLinks: (kept) => membership.resetLinks(kept),
    copy: () => copyBoard(stored.store, stored),
  }
  return sharing
}
