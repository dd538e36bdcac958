import { nanoid } from 'nanoid'
import { atom, computed, type ReadableAtom, type WritableAtom } from 'nanostores'
import { boolean } from 'valibot'
import { linksOf } from '../core/access/address'
import type { Device } from '../core/access/device'
import type { Editor } from '../editor/editor'
import { copyBoard } from '../core/storage/copy-board'
import type { StoredBoard } from '../core/storage/stored-board'
import { browserPorts } from '../browser/network/ports'
import { syncTabs } from '../browser/tabs/tabs'
import { Membership, type Seat } from '../core/sync/membership'
import type { Session } from '../core/sync/session'
import { remember } from '../ui/kit/remembered'
import { showError } from '../ui/kit/toasts'
import { profile, restoreProfile } from '../ui/sharing/profile'
import type { Sharing } from '../ui/sharing/sharing'
import { picturesFor } from './pictures'

/** Whether this browser was left out of a reset. The server forgets that, and the old room would open again. */
function wasLeftOut(room: string): WritableAtom<boolean> {
  const isOut = atom(false)
  remember(`out.${room}`, isOut, boolean())
  return isOut
}

/** One of a session's stores, whichever session the tab has. */
function ofSession<Value>(
  seat: ReadableAtom<Seat>,
  pick: (session: Session) => ReadableAtom<Value>,
): ReadableAtom<Value> {
  const current = atom(pick(seat.get().session).get())
  let unsubscribe: (() => void) | undefined
  seat.subscribe(({ session }) => {
    unsubscribe?.()
    unsubscribe = pick(session).subscribe((value) => current.set(value))
  })
  return current
}

/** A reset is heard of from the server, or through the store from another tab. Each tells the other. */
function followResets(membership: Membership, stored: StoredBoard): void {
  const stayOut = (): void => {
    const { access, isOut } = membership.seat.get()
    if (!isOut && wasLeftOut(access.room).get()) membership.stepOut()
  }
  stayOut()
  addEventListener('storage', stayOut)
  membership.seat.listen(({ access, isOut }) => {
    if (isOut) wasLeftOut(access.room).set(true)
    else stored.moveTo(access)
  })
  stored.access.listen((next) => {
    const { room, role } = membership.seat.get().access
    if (next.room !== room || next.role !== role) membership.moveTo(next)
  })
}

function stayConnected(membership: Membership): void {
  membership.connect()
  document.addEventListener('visibilitychange', () => document.hidden || membership.connect())
  addEventListener('online', () => {
    // A socket from the network before would look open until its heartbeat failed.
    const { session, isOut } = membership.seat.get()
    if (!isOut) session.connection.reconnect()
  })
}

/** A viewer's document changes only through the gate, so only editors' tabs are joined. */
function keepTabsInStep(seat: ReadableAtom<Seat>, { doc }: StoredBoard): void {
  let stop: (() => void) | undefined
  computed(seat, ({ access }) => access.editor && access.room).subscribe((room) => {
    stop?.()
    stop = room ? syncTabs(doc, room) : undefined
  })
}

/** Tried once a visit, so that a store that fails cannot make the page reload for ever. */
function startingOver(stored: StoredBoard, { board }: Editor): (sound: Uint8Array) => void {
  let isTried = false
  return (sound) => {
    // A browser that also holds an edit link can share the stranded changes itself.
    if (isTried || stored.record.get().role !== 'viewer') return
    isTried = true
    import('../core/storage/start-over')
      .then(({ startOver }) => startOver(stored, board.all(), sound))
      .then((isDone) => isDone && location.reload(), showError)
  }
}

/** Joins a restored board to the people on it. Nothing is opened until `start`. */
export function connect(
  { stored, device }: { stored: StoredBoard; device: Device },
  editor: Editor,
  isKiosk: boolean,
): Sharing {
  restoreProfile()
  const membership = new Membership(
    {
      identity: { access: stored.access.get(), device, tab: nanoid() },
      doc: stored.doc,
      profile,
      isSaved: stored.isSaved,
      hasBoard: stored.hasBoard,
      envelopeStoreFor: (access) => stored.envelopeStoreFor(access),
      onStranded: startingOver(stored, editor),
    },
    browserPorts,
  )
  const { seat } = membership
  const pictures = picturesFor(stored, editor.board, seat)
  const status = ofSession(seat, (session) => session.status)
  let roomState = (): unknown => undefined
  followResets(membership, stored)

  function start(): void {
    seat.subscribe(({ session }) => {
      if (isKiosk) session.connection.neverGiveUp()
      session.setActivity(editor.activity.get())
      session.setRoomState(roomState)
    })
    editor.activity.listen((activity) => seat.get().session.setActivity(activity))
    stayConnected(membership)
    keepTabsInStep(seat, stored)
    status.listen(({ peers }) => peers.length > 0 && pictures.share())
  }

  return {
    status,
    companions: ofSession(seat, (session) => session.companions),
    access: computed(seat, ({ access }) => access),
    isOut: computed(seat, ({ isOut }) => isOut),
    subject: device.subject,
    get channel() {
      return seat.get().session.channel
    },
    start,
    shareRoomState: (read) => seat.get().session.setRoomState((roomState = read)),
    retry: () => membership.connect(),
    digest: () => seat.get().session.digest(),
    links: () => linksOf(seat.get().access),
    loadPicture: pictures.load,
    resetLinks: (kept) => membership.resetLinks(kept),
    openCopy: async () => location.assign(`#${await copyBoard(stored)}`),
  }
}
