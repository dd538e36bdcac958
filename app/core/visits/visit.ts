import { atom } from 'nanostores'
import { Alarm, type Clock, type RandomBytes } from '../../../signaling/platform/clock'
import { openBoard, type OpenBoard, type OpenOptions } from '../open-board'
import { storedResets } from '../sharing/stored-resets'
import type { BoardRecord } from '../storage/library/library'
import { loadResetting } from '../sync/membership'
import type { Ports } from '../sync/ports'
import { isAtRest } from '../sync/status'
import { afterVisit } from './after-visit'
import { standingOf, type Standing } from './standing'

/** How long a visit lasts once it has joined, unless something large is still moving. */
const PATIENCE_MILLISECONDS = 8000
const LOOK_MILLISECONDS = 50
/** A message of this size is part of a board or a picture. */
const BULK_BYTES = 8000

export interface VisitOptions extends Pick<OpenOptions, 'store' | 'network' | 'measure' | 'onError'> {
  /** The address of the app. */
  readonly base: string
  readonly clock: Clock
  readonly random: RandomBytes
  /** Milliseconds since 1970. */
  date(): number
}

export interface Outcome {
  /** As the visit left it. It is another board's if the visit followed a reset to a fresh copy. */
  readonly record: BoardRecord
  readonly standing: Standing
  /** It caught up with the room and gave the server what it lacked, and all of that is stored. */
  readonly isComplete: boolean
  readonly hadCompany: boolean
  readonly hadNews: boolean
  /** Some of the copy from before a reset is now only in the board's history. */
  readonly hasLeftBehind: boolean
}

/** One short stay in a board's room, on one socket at a time. */
export class Visit {
  private isCancelled = false
  private hadCompany = false
  private movedAt = 0
  private backlog = (): number => 0

  constructor(
    private readonly options: VisitOptions,
    /** Asked whenever nothing else keeps the visit. True has it wait for someone who is not there yet. */
    private readonly expectsCompany: (standing: Standing) => boolean,
  ) {}

  cancel(): void {
    this.isCancelled = true
  }

  async run({ fragment }: BoardRecord): Promise<Outcome> {
    const { base, store, network, measure, clock, random, date, onError } = this.options
    const ports: Ports = { ...network, clock, random }
    const options = {
      ...{ base, store, measure, clock, random, date, onError },
      network: { ...network, openLink: null, openSocket: this.openSocket },
      profile: atom({ name: '', color: 'blue' }),
      isVisiting: true,
    }
    const opened = await openBoard(new URL(`#${fragment}`, base).href, {
      ...options,
      onStartedOver: () => this.cancel(),
    })
    const { board, stored, sharing } = opened
    board.privateNotes.takesPart = false
    let hadNews = false
    stored.doc.once('update', () => (hadNews = true))
    stored.blobs.tally.missing.listen((now, before = now) => (hadNews ||= now.size < before.size))
    let standing: Standing
    let isDone: boolean
    try {
      if (!this.isCancelled) sharing.start()
      await this.stay(opened)
      if (sharing.status.get().state === 'SYNCED' && !this.isCancelled)
        await afterVisit(opened, options, () => !this.isCancelled)
      standing = standingOf(opened)
      isDone = isAtRest(sharing.status.get())
    } finally {
      await opened.close()
    }
    if (standing.isLatest && !this.isCancelled) {
      const { sendReminders } = await loadResetting()
      await new Promise<void>((resolve) =>
        sendReminders(ports, sharing.access.get().room, stored.doc, storedResets(stored).reset, resolve),
      )
    }
    return {
      record: stored.record.get(),
      standing,
      isComplete: isDone && stored.isSaved.get() && !this.isCancelled,
      hadCompany: this.hadCompany,
      hadNews,
      hasLeftBehind: stored.hasLeftBehind.get(),
    }
  }

  /** Notes when large messages pass, whichever way, so that a long transfer is not cut short. */
  private readonly openSocket: Ports['openSocket'] = (room, events) => {
    const note = ({ length }: Uint8Array): void => {
      if (length >= BULK_BYTES) this.movedAt = this.options.clock.now()
    }
    const socket = this.options.network.openSocket(room, {
      closed: () => events.closed(),
      message(data) {
        note(data)
        events.message(data)
      },
    })
    this.backlog = () => socket.backlog?.() ?? 0
    return {
      backlog: this.backlog,
      close: () => socket.close(),
      send(data) {
        note(data)
        socket.send(data)
      },
    }
  }

  private stay(opened: OpenBoard): Promise<void> {
    const { clock } = this.options
    this.movedAt = clock.now()
    return new Promise((resolve) => {
      const look: Alarm = new Alarm(clock, () =>
        this.isOver(opened) ? resolve() : look.set(LOOK_MILLISECONDS),
      )
      look.set(LOOK_MILLISECONDS)
    })
  }

  private isOver(opened: OpenBoard): boolean {
    const { sharing, stored } = opened
    const status = sharing.status.get()
    const { connection, peers, visitors, copiesElsewhere, hasBoard, isOutdated } = status
    const now = this.options.clock.now()
    if (this.isCancelled || sharing.isOut.get() || isOutdated || connection.name === 'waiting') return true
    // The connection has time limits of its own, and a welcome can be large.
    if (connection.name === 'opening' || connection.name === 'proving' || this.backlog() > BULK_BYTES)
      this.movedAt = now
    if (now - this.movedAt > PATIENCE_MILLISECONDS) return true
    if (!isAtRest(status) || !stored.isSaved.get() || stored.chores.state.get().name === 'saving')
      return false
    const others = new Set([...peers, ...visitors].map(({ subject }) => subject))
    others.delete(sharing.subject)
    this.hadCompany ||= others.size > 0
    const isAwaiting = this.expectsCompany(standingOf(opened))
    const isInStep = !hasBoard || (copiesElsewhere >= others.size && stored.isSavedWithPictures.get())
    return !isAwaiting && (others.size === 0 || isInStep)
  }
}
