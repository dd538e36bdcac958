import { createNanoEvents, type Unsubscribe } from 'nanoevents'
import { atom, type WritableAtom } from 'nanostores'
import type * as Y from 'yjs'
import type { Of, ServerMessage } from '../../../signaling/protocol/messages'
import { isRevokedByOwner, type Revocation } from '../../../signaling/protocol/proof'
import { IDLE, type Activity } from '../board/activity'
import { hasLaterFormat } from '../board/document/format'
import { senderFor } from './identity'
import type { Ports } from './ports'
import type { RoomSync, RoomSyncOptions } from './room-sync'
import { Connection } from './server/connection'
import { syncStateOf, type Companion, type Status } from './status'

/** Changes that cross a reset on the wire count as made before it. A notice this late is no longer such a crossing. */
const LATE_NOTICE_MILLISECONDS = 2000

export interface SessionOptions extends RoomSyncOptions {
  /** `wasThere` says that this tab was in the room that the owner closed, and heard of it at once. */
  onRevoked(revocation: Revocation, wasThere: boolean): void
}

/** Carries other traffic, such as pictures, between members. A message can be lost when a path changes. */
export interface Extension {
  /** Does nothing unless the peer is reachable. Messages within one frame go at once; larger ones are paced. */
  send(channel: string, data: Uint8Array): void
  onMessage(listener: (channel: string, data: Uint8Array) => void): Unsubscribe
}

let LoadedRoomSync: typeof RoomSync | undefined

/** Fetches the code for peers, presence and the relay, once for all boards. */
export async function loadRoomSync(): Promise<void> {
  LoadedRoomSync ??= (await import('./room-sync')).RoomSync
}

/** Whether a message leaves a member alone in its room, with nothing to read or to publish. */
function isQuiet(message: ServerMessage): boolean {
  if (message.type !== 'welcome') return message.type === 'ice'
  const { members, held, replay } = message
  return members.length === 1 && !held?.summary.copy && replay.entries.length === 0
}

/** One tab's part in one room. A new board only holds the connection, until it is drawn on or someone comes. */
export class Session {
  readonly channel: string
  /** Names the opening of the room that this tab last joined. It is new each time that the server makes the room. */
  epoch = ''
  readonly connection: Connection
  readonly status: WritableAtom<Status>
  readonly companions = atom<readonly Companion[]>([])
  readonly extension: Extension = {
    send: (channel, data) => this.room?.sendExtension(channel, data),
    onMessage: (listener) => this.extensionEvents.on('message', listener),
  }
  private readonly extensionEvents = createNanoEvents<{ message(channel: string, data: Uint8Array): void }>()
  /** Missing until the board is drawn on or shared, or someone comes. */
  room?: RoomSync
  /** What the server has said on this connection, until the room is there to hear it. */
  private unheard: ServerMessage[] = []
  private activity = IDLE
  private roomState = (): unknown => undefined
  private isStopped = false
  private joinSentAt = 0
  private readonly stopReporting: Unsubscribe

  constructor(
    private readonly options: SessionOptions,
    private readonly ports: Ports,
  ) {
    this.channel = senderFor(options.identity).channel
    this.connection = new Connection(options.identity, ports, {
      cursor: () => this.room?.cursor ?? null,
      leased: (wasLapsed) => {
        if (!wasLapsed) this.joinSentAt = ports.clock.now()
        this.room?.leased(wasLapsed)
      },
      message: (message) => this.fromServer(message),
      lost: () => {
        this.unheard = []
        this.room?.serverLost()
      },
    })
    this.status = atom(this.statusAlone())
    this.stopReporting = this.connection.state.listen(() => this.report())
    options.doc.on('update', this.changed)
    if (LoadedRoomSync) this.enter()
    // A shared board has to fill an empty server, however quiet its room is.
    else if (options.keeping.isShared.get()) void this.loadRoom()
  }

  digest(): string | undefined {
    return this.room?.digest()
  }

  setActivity(activity: Activity): void {
    if (!this.isStopped) this.room?.setActivity(activity)
    this.activity = activity
  }

  setRoomState(read: () => unknown): void {
    if (!this.isStopped) this.room?.setRoomState(read)
    this.roomState = read
  }

  stop(): void {
    this.isStopped = true
    this.options.doc.off('update', this.changed)
    this.stopReporting()
    this.connection.stop()
    this.room?.stop()
    this.report()
  }

  private readonly changed = (
    update: Uint8Array,
    _: unknown,
    _doc: Y.Doc,
    transaction: Y.Transaction,
  ): void => {
    if (this.room) this.room.changed(update, transaction)
    else void this.loadRoom()
    if (transaction.local) this.connection.revive()
  }

  private fromServer(message: ServerMessage): void {
    if (message.type === 'welcome') this.epoch = message.epoch
    if (message.type === 'closed') this.closed(message)
    else if (this.room) this.room.fromServer(message)
    else {
      this.unheard.push(message)
      if (!isQuiet(message)) void this.loadRoom()
      this.report()
    }
  }

  private closed({ revocation, age = -Infinity }: Of<ServerMessage, 'closed'>): void {
    // The server alone cannot send members elsewhere.
    if (!revocation || !isRevokedByOwner(this.options.identity.access.room, revocation)) return
    const delay = this.ports.clock.now() - this.joinSentAt - age
    this.options.onRevoked(revocation, revocation.epoch === this.epoch && delay < LATE_NOTICE_MILLISECONDS)
  }

  loadRoom(): Promise<void> {
    return loadRoomSync().then(() => this.enter(), this.options.onError)
  }

  private enter(): void {
    if (this.room || this.isStopped || !LoadedRoomSync) return
    const { connection, status, companions } = this
    const onExtension = (channel: string, data: Uint8Array): void =>
      this.extensionEvents.emit('message', channel, data)
    const room = (this.room = new LoadedRoomSync(this.options, this.ports, {
      connection,
      status,
      companions,
      onExtension,
    }))
    if (this.activity !== IDLE) room.setActivity(this.activity)
    room.setRoomState(this.roomState)
    for (const message of this.unheard.splice(0)) room.fromServer(message)
    room.report()
  }

  private report(): void {
    if (this.room) this.room.report()
    else this.status.set(this.statusAlone())
  }

  private statusAlone(): Status {
    const { hasBoard, isOutdated = false, doc, keeping } = this.options
    const connection = this.connection.state.get()
    return {
      state: syncStateOf(connection, this.unheard.every(isQuiet)),
      connection,
      peers: [],
      visitors: [],
      copiesElsewhere: 0,
      hasBoard,
      isPartial: false,
      hold: { name: keeping.isShared.get() ? 'unknown' : 'private' },
      picturesComing: 0,
      isInStep: !keeping.isShared.get(),
      download: null,
      isOutdated: isOutdated || hasLaterFormat(doc),
      dropped: 0,
      lastReceipt: null,
    }
  }
}
