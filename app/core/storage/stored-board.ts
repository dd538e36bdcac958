import { atom, computed, type ReadableAtom } from 'nanostores'
import * as Y from 'yjs'
import { Alarm, type Clock, type RandomBytes } from '../../../signaling/platform/clock'
import { accessFrom, type Access } from '../access/keys'
import { readFragment } from '../access/link'
import { successionOf } from '../access/succession'
import type { Board } from '../board/board'
import { hasLaterFormat } from '../board/document/format'
import { holdsBackContent } from '../yjs/gaps'
import { isEmptyDoc } from '../yjs/is-empty'
import { speedUpCoding } from '../yjs/quick-coding'
import { blobsOf, type Shape } from '../board/shape'
import { BlobStore, collectBlobs } from './pictures/blobs'
import { openBoardDatabase, withBoardDatabase, type BoardDatabase, type Version } from './board-database'
import { DocumentWriter } from './log/document-writer'
import { findBoard, newRecord, reviseBoard, withKeys, type BoardRecord } from './library/library'
import { readView, writeView, type RememberedView } from './library/remembered-view'
import { StoredEnvelopes } from './envelopes/envelope-store'
import { restartLog, UpdateLog } from './log/update-log'
import type { Store } from './store'
import { packVersion } from './versions/version-contents'
import { watchForVersions } from './versions/version-moments'
import { writeVersion } from './versions/versions'
import { WriteQueue, type SaveState } from './write-queue'

/** The list of boards hears of changes at most this often. */
const STAMP_MILLISECONDS = 3000
const VIEW_MILLISECONDS = 300
const COLLECT_MILLISECONDS = { first: 20_000, later: 3600_000 }

export interface StoredBoardOptions {
  /** The board is being made, here and now. */
  readonly isNew: boolean
  readonly clock: Clock
  readonly random: RandomBytes
}

/** An open board and its place on this device. It works, in memory, whatever becomes of the store. */
export class StoredBoard {
  readonly doc = new Y.Doc()
  /** This tab's keys. They change when the board's links are reset, here or in another tab. */
  readonly access: ReadableAtom<Access>
  readonly record: ReadableAtom<BoardRecord>
  readonly saveState: ReadableAtom<SaveState>
  /** Every change so far has reached the disk. */
  readonly isSaved: ReadableAtom<boolean>
  /** So has every picture that the board shows. Only then may anyone rely on this copy. */
  readonly isSavedWithPictures: ReadableAtom<boolean>
  /** A stored record could not be read, so some changes are missing until a peer brings them. */
  readonly isDamaged = atom(false)
  /** The latest version that this tab has stored. */
  readonly versionKept = atom<Version | null>(null)
  /** The board goes on in another copy, which this one must never be merged with. It has to be opened again. */
  readonly isSuperseded = atom(false)
  /** Not all of this device's copy from before a reset could be carried over. It has been kept as a version. */
  readonly hasLeftBehind = atom(false)
  readonly blobs: BlobStore
  private readonly accessAtom
  private readonly recordAtom
  private readonly writes: WriteQueue<BoardDatabase>
  /** Versions and tidying. They are tried again too, but no change is unsaved for want of them. */
  readonly chores: WriteQueue<BoardDatabase>
  private readonly writer: DocumentWriter
  private readonly shelves = new Map<string, StoredEnvelopes>()
  private readonly cleanups: (() => void)[] = []
  private readonly viewDue: Alarm
  /** Of the change itself, which a stamp can follow by some seconds. */
  private changedAt: number | null = null
  private latestView: RememberedView | null = null
  private connecting: Promise<BoardDatabase> | null = null
  private connection: BoardDatabase | null = null
  /** The board whose database the document was read from. */
  private loadedId: string | null = null
  private absorbing = Promise.resolve()
  /** The board has been on the list, so its absence from there means something. */
  private wasListed = false

  /** Never rejects. If the store fails, `saveState` says why, and the store is tried until it works. */
  static async open(
    store: Store,
    access: Access,
    { isNew, clock, random }: StoredBoardOptions,
  ): Promise<StoredBoard> {
    speedUpCoding()
    const stored = new StoredBoard(store, access, isNew, clock)
    stored.doc.clientID = random(4).reduce((id, byte) => id * 256 + byte)
    await stored.start()
    return stored
  }

  private constructor(
    readonly store: Store,
    access: Access,
    isMadeHere: boolean,
    private readonly clock: Clock,
  ) {
    this.access = this.accessAtom = atom(access)
    this.record = this.recordAtom = atom({ ...newRecord(access), isMadeHere })
    this.record.listen(({ successor }) => successor && this.isSuperseded.set(true))
    this.writes = new WriteQueue(this.database, clock, this.drop)
    this.chores = new WriteQueue(this.database, clock)
    this.saveState = this.writes.state
    this.isSaved = computed(this.saveState, ({ name }) => name === 'saved')
    this.writer = new DocumentWriter(this.doc, (write) => void this.writes.add(write), clock)
    this.blobs = new BlobStore(store, this.database, (write) => this.writes.add(write))
    this.isSavedWithPictures = computed([this.isSaved, this.blobs.tally.isComplete], (a, b) => a && b)
    this.viewDue = new Alarm(clock, () => this.saveView())
  }

  /** This device made the board, or has been given it. */
  get hasBoard(): boolean {
    const { isMadeHere, isAwaited } = this.record.get()
    return isMadeHere || (!isAwaited && !isEmptyDoc(this.doc))
  }

  /** Closing the tab now would lose something. An empty board has nothing to lose. */
  get hasUnsavedWork(): boolean {
    return !this.isSaved.get() && !isEmptyDoc(this.doc)
  }

  /** The changes made here that have yet to be stored. */
  get unsavedOwnWork(): Uint8Array[] {
    return this.writer.unwrittenOwn
  }

  /** Where this person last looked. */
  get view(): RememberedView | null {
    return readView(this.store, this.record.get().id)
  }

  /** Cheap enough to call on every frame. */
  rememberView({ x, y, zoom }: RememberedView): void {
    this.latestView = { x, y, zoom }
    this.viewDue.ensure(VIEW_MILLISECONDS)
  }

  saveView(): void {
    if (this.latestView) writeView(this.store, this.record.get().id, this.latestView)
    this.latestView = null
  }

  /** The board's database, opened afresh if it was lost. */
  readonly database = (): Promise<BoardDatabase> =>
    (this.connecting ??= this.connect().catch((error: unknown) => {
      this.connecting = null
      throw error
    }))

  envelopeStoreFor({ room }: Access): StoredEnvelopes {
    const shelf = this.shelves.get(room) ?? new StoredEnvelopes(room, (write) => void this.writes.add(write))
    this.shelves.set(room, shelf)
    return shelf
  }

  /** Gives the board new keys. Its database stays where it is, with its blobs, versions and view. */
  moveTo(next: Access): void {
    const { room, role } = this.access.get()
    if (next.room === room && next.role === role) return
    this.accessAtom.set(next)
    void this.revise((record) => withKeys(record, next), [room])
  }

  /** Notes that this device has been given the board. */
  noteArrived(): void {
    if (this.record.get().isAwaited) void this.revise((record) => ({ ...record, isAwaited: false }))
  }

  /** Takes the board out of the bin, or stores it again after another tab has deleted it. */
  putBack(): Promise<void> {
    this.wasListed = false
    return this.revise((record) => ({ ...record, binnedAt: null }))
  }

  /** Follows the board's shapes and title: for the list of boards, for versions, and to collect blobs. */
  track(board: Board): void {
    const collection: Alarm = new Alarm(this.clock, () => {
      collection.set(COLLECT_MILLISECONDS.later)
      // Shapes that wait behind a gap, or are of a later format, cannot say which blobs they need.
      if (holdsBackContent(this.doc) || hasLaterFormat(this.doc)) return
      void this.chores.add((database) => collectBlobs(database, board.picturesInUse(), Date.now()))
    })
    collection.set(COLLECT_MILLISECONDS.first)
    this.cleanups.push(
      () => collection.clear(),
      board.onChange((changes, local) => {
        if (!local) return
        for (const { before, after } of changes)
          if (!before) for (const hash of blobsOf(after)) this.blobs.borrow(hash)
      }),
      // After the borrowing above, which a search for a picture waits for.
      this.blobs.tally.follow(board),
      board.title.subscribe((title) => {
        if (title !== this.record.get().title && !isEmptyDoc(this.doc))
          void this.revise((record) => ({ ...record, title: board.title.get() }))
      }),
      watchForVersions(board, this.clock.now, (shapes, reason) => void this.keepVersion(shapes, reason)),
    )
  }

  /** Resolves after the first attempt to store it. */
  keepVersion(shapes: readonly Shape[], reason: Version['reason']): Promise<void> {
    const packing = packVersion(shapes, { reason, name: '', takenAt: Date.now() })
    return this.chores.add(async (database) => {
      const { version, contents } = await packing
      await writeVersion(database, version, contents)
      this.versionKept.set(version)
    })
  }

  /**
   * Closes a viewer's board and replaces what is stored, keeping the shapes that it had as a version.
   * False, with nothing changed, if that version could not be stored.
   */
  async startOver(shapes: readonly Shape[], update: Uint8Array): Promise<boolean> {
    const keptBefore = this.versionKept.get()
    await this.keepVersion(shapes, 'restore')
    if (this.versionKept.get() === keptBefore) return false
    await this.close()
    await withBoardDatabase(this.store, this.record.get().id, (database) => restartLog(database, update))
    return true
  }

  /** Resolves when this tab will touch the store no more. */
  async close(): Promise<void> {
    this.saveView()
    for (const cleanup of this.cleanups.splice(0)) cleanup()
    this.viewDue.clear()
    this.writer.stop()
    await Promise.all([this.writes.stop(), this.chores.stop()])
    this.connection?.close()
  }

  private async start(): Promise<void> {
    // This loads the board too. The keys are stored before the address bar lets go of an owner's link.
    await this.revise((record) => ({
      ...withKeys(record, this.access.get()),
      isAwaited: !record.isMadeHere && (record.isAwaited || isEmptyDoc(this.doc)),
    }))
    this.writer.start()
    let stampedAt = -Infinity
    const stampDue = new Alarm(this.clock, () => void this.chores.add(this.stampChanged))
    const stamp = (
      _update: Uint8Array,
      _origin: unknown,
      _doc: Y.Doc,
      { local, changed }: Y.Transaction,
    ): void => {
      const { teams, isAwaited, changedAt } = this.record.get()
      // A team's boards arrive and get new links all at once, which must not reorder the list. Caches need a new value.
      const isRoutine =
        teams &&
        ((isAwaited && !local) ||
          (changed.size === 1 && Object.is([...changed.keys()][0], successionOf(this.doc))))
      this.changedAt = isRoutine && changedAt ? Math.max(this.changedAt ?? 0, changedAt) + 1 : Date.now()
      if (this.clock.now() - stampedAt < STAMP_MILLISECONDS) return stampDue.ensure(STAMP_MILLISECONDS)
      stampedAt = this.clock.now()
      // A board is listed by its last change, and the tab may close before any timer.
      void this.writes.add(this.stampChanged)
    }
    this.doc.on('update', stamp)
    successionOf(this.doc).observe(() => void this.chores.add(this.absorb))
    if (successionOf(this.doc).size > 0) void this.chores.add(this.absorb)
    this.cleanups.push(
      () => this.doc.off('update', stamp),
      () => stampDue.clear(),
      this.store.onAnnouncement((rooms) => {
        if (this.connection && rooms.includes(this.access.get().room)) this.drop(this.connection)
      }),
    )
  }

  private async connect(): Promise<BoardDatabase> {
    const { room } = this.access.get()
    const record = await findBoard(this.store, room)
    const ownId = this.loadedId ?? (isEmptyDoc(this.doc) ? record?.id : room)
    if (record && record.id !== ownId && record.rooms[0] !== room) return this.giveWayTo(record)
    if (record) this.adopt(record)
    // Before a database is made for it, this finds out whether the board was deleted.
    else if (this.wasListed) await this.relist()
    const database: BoardDatabase = await openBoardDatabase(this.store, this.record.get().id, () =>
      this.drop(database),
    )
    const log = new UpdateLog(database, this.doc, this.store.mergeElsewhere)
    try {
      if ((await log.load()).isDamaged) this.isDamaged.set(true)
      if (!this.access.get().editor) await this.envelopeStoreFor(this.access.get()).load(database)
    } catch (error) {
      database.close()
      throw error
    }
    this.loadedId = this.record.get().id
    this.writer.useLog(log)
    this.blobs.tally.recheck()
    return (this.connection = database)
  }

  /** Another tab has opened the new link. Pictures and versions may still go there, but nothing of the document. */
  private async giveWayTo({ id }: BoardRecord): Promise<BoardDatabase> {
    this.isSuperseded.set(true)
    if (!this.loadedId) throw new Error('This copy is from before a reset, and was never stored.')
    const database: BoardDatabase = await openBoardDatabase(this.store, id, () => this.drop(database))
    return (this.connection = database)
  }

  /** Follows the stored keys, before any content is read: what a new room holds must not reach an old one. */
  private adopt(record: BoardRecord): void {
    this.recordAtom.set(record)
    const { room, role, editor } = this.access.get()
    // This tab followed a reset while the record was being read, and must not go back to the old room.
    if (!record.rooms.includes(room)) return
    const isPromoted = editor && role !== record.role && record.role === 'owner'
    if (record.rooms[0] === room && !isPromoted) return
    const best = accessFrom(readFragment(record.fragment))
    // A view link opens as a viewer, whatever else this browser holds.
    this.accessAtom.set(editor ? best : accessFrom(best.viewer))
  }

  /** Lets go of a connection. The next one reads what is stored, and then writes all that is in memory. */
  private readonly drop = (database: BoardDatabase): void => {
    if (database !== this.connection) return
    database.close()
    this.connection = this.connecting = null
    void this.writes.add(this.relist)
  }

  /** Changes the board's record now, or rejects. */
  async update(change: (record: BoardRecord) => BoardRecord): Promise<void> {
    this.recordAtom.set(await reviseBoard(this.store, this.record.get(), change, this.wasListed))
    this.wasListed = true
  }

  /** Changes the board's record, however many tries that takes. */
  revise(change: (record: BoardRecord) => BoardRecord, roomsToTell?: string[]): Promise<void> {
    return this.writes.add(async () => {
      await this.update(change)
      if (roomsToTell) this.store.announce(roomsToTell)
    })
  }

  private readonly relist = (): Promise<void> => this.update((record) => withKeys(record, this.access.get()))
  private readonly stampChanged = (): Promise<void> =>
    this.update((record) => ({ ...record, changedAt: this.changedAt }))

  /** One at a time, or a second would read the database that the first is deleting. */
  private readonly absorb = (database: BoardDatabase): Promise<void> =>
    (this.absorbing = this.absorbing
      .catch(() => {})
      .then(async () => {
        const { absorbPredecessors } = await import('./library/predecessors')
        if (this.isSuperseded.get()) return
        const heir = { id: this.record.get().id, access: this.access.get(), doc: this.doc, database }
        const absorption = await absorbPredecessors(this.store, heir, () => void this.chores.add(this.absorb))
        if (absorption === 'left-behind') this.hasLeftBehind.set(true)
      }))
}
