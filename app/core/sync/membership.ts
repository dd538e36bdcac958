import { atom, type ReadableAtom } from 'nanostores'
import { Alarm, type Cancel } from '../../../signaling/platform/clock'
import { roomOf, type Revocation } from '../../../signaling/protocol/proof'
import { accessFrom, type Access } from '../access/keys'
import { successionOf } from '../access/succession'
import { t } from '../language/translate'
import type { EnvelopeStore, Ports } from './ports'
import type * as Resetting from './resetting'
import type { Seat } from './seat'
import { Session, type SessionOptions } from './session'

const RESET_MILLISECONDS = 8000

/** Where a device keeps what it knows of a board's resets. */
export interface ResetStore {
  /** The latest reset that this device began or followed. */
  readonly reset: Revocation | null
  /** Rejects with a message for the user unless it is stored. */
  beginReset(revocation: Revocation): Promise<void>
  /** This copy goes on under the new keys. */
  followReset(granted: Access, revocation: Revocation): void
  /** This copy stays behind, and the board is fetched afresh with the new keys. */
  handOver(granted: Access, revocation: Revocation): void
}

export interface MembershipOptions extends Omit<
  SessionOptions,
  'onRevoked' | 'envelopeStore' | 'isOutdated'
> {
  readonly resets: ResetStore
  envelopeStoreFor(access: Access): EnvelopeStore
}

let loading: Promise<typeof Resetting> | undefined

/** Fetches the code that only a board with a reset needs, once for all boards. */
export const loadResetting = (): Promise<typeof Resetting> =>
  (loading ??= import('./resetting').catch((error: unknown) => {
    loading = undefined
    throw error
  }))

/** A tab's place on a board, which moves to a new room whenever the owner resets its links. */
export class Membership {
  readonly seat: ReadableAtom<Seat>
  private readonly seatAtom
  /** A reset that this device has stored, and the server has yet to confirm. */
  private pendingReset: Revocation | null = null
  /** Whoever waits for `resetLinks`. */
  private caller: { resolve(): void; reject(error: Error): void } | null = null
  private readonly resetDeadline: Alarm
  /** Ends the sending of a pending reset, or of reminders of earlier ones. */
  private stopSending: Cancel | null = null

  constructor(
    private readonly options: MembershipOptions,
    private readonly ports: Ports,
  ) {
    this.seat = this.seatAtom = atom(this.seatFor(options.identity.access, options))
    this.resetDeadline = new Alarm(ports.clock, () =>
      this.answerCaller(
        t(
          'The server has not confirmed the reset yet. It will finish as soon as this board reaches the server.',
        ),
      ),
    )
  }

  /** Connects now, or checks the connection that there is. It does nothing for a member who is out. */
  connect(): void {
    const { session, isOut } = this.seat.get()
    if (isOut || this.takeUpReset()) return
    session.connection.connect()
    this.remind()
  }

  /** Sends the reset of this room that this device has stored, here or in another tab. False if there is none. */
  takeUpReset(): boolean {
    const { access, isOut } = this.seat.get()
    const { reset } = this.options.resets
    const isDue = !!reset && !isOut && !!access.owner && roomOf(reset.chain) === access.room
    if (isDue) this.sendReset(reset)
    return isDue
  }

  /** Keeps the board's earlier rooms closed, if it has any. */
  remind(): void {
    const { doc, resets } = this.options
    const seat = this.seat.get()
    if (this.stopSending || seat.isOut || !(resets.reset || successionOf(doc).size > 0)) return
    this.withResetting(({ remindOfResets, writeSuccession }) => {
      const { reset } = resets
      if (seat.access.owner && reset?.next?.room === seat.access.room) writeSuccession(doc, reset)
      // A visit has one socket, so it sends its reminders once it has left the room.
      if (this.options.identity.isVisiting) return () => {}
      return remindOfResets(this.ports, seat, doc, reset)
    })
  }

  /** Makes new links, and brings along the devices that are named or planned for. Resolves once this tab has moved. */
  async resetLinks(wish: readonly string[] | Resetting.ResetPlan): Promise<void> {
    // Asked first too, so that an absent server is named as the cause, and not the code that it would serve.
    this.requireResettable()
    const { proposeReset } = await loadResetting()
    this.requireResettable()
    const { identity, doc, resets } = this.options
    const seat = this.seat.get()
    const own = { subject: identity.device.subject, doc, random: this.ports.random }
    const revocation = (this.pendingReset = proposeReset(seat, wish, own))
    return new Promise((resolve, reject) => {
      this.caller = { resolve, reject }
      // The revocation holds this device's new keys, so nobody hears of it until it would survive the tab.
      resets.beginReset(revocation).then(
        () => this.pendingReset === revocation && this.sendReset(revocation),
        (error: Error) => this.endReset(error.message),
      )
    })
  }

  /** Moves this copy to other keys. The old session stops first, so that nothing meant for the new room reaches it. */
  moveTo(next: Access): void {
    const { access, session } = this.seat.get()
    const status = session.status.get()
    if (this.pendingReset?.next?.room === next.room) this.endReset()
    else if (next.room !== access.room)
      this.endReset(t('Another owner reset the links first. See who is still here before you try again.'))
    this.leaveRoom()
    this.seatAtom.set(this.seatFor(next, status))
    this.connect()
  }

  /** Leaves for good, keeping the board as it is. */
  stepOut(): void {
    this.endReset(t('Another owner reset the links first, without this device.'))
    this.leaveRoom()
    this.seatAtom.set({ ...this.seat.get(), isOut: true })
  }

  stop(): void {
    this.pendingReset = null
    this.resetDeadline.clear()
    this.leaveRoom()
  }

  private requireResettable(): void {
    const { access, session } = this.seat.get()
    if (this.pendingReset) throw new Error(t('The links are already being reset.'))
    if (!access.owner) throw new Error(t('Only an owner of this board can reset its links.'))
    if (session.connection.state.get().name !== 'joined')
      throw new Error(t('Links can be reset only while connected to the server, so that everyone is told.'))
  }

  private leaveRoom(): void {
    this.stopSending?.()
    this.stopSending = null
    this.seat.get().session.stop()
  }

  private withResetting(start: (resetting: typeof Resetting) => Cancel | undefined): void {
    let cancel: Cancel | undefined
    const stop = (this.stopSending = () => cancel?.())
    loadResetting().then(
      (resetting) => this.stopSending === stop && (cancel = start(resetting)),
      (error: unknown) => {
        if (this.stopSending === stop) this.stopSending = null
        this.options.onError(error)
      },
    )
  }

  /** The owner leaves first, and never goes back: what it holds now is what the new room starts from. */
  private sendReset(revocation: Revocation): void {
    this.pendingReset = revocation
    this.leaveRoom()
    this.resetDeadline.ensure(RESET_MILLISECONDS)
    this.withResetting((resetting) =>
      resetting.insistOn(this.ports, revocation, (held) =>
        this.follow(held, held.epoch === revocation.epoch, resetting),
      ),
    )
  }

  private endReset(failure?: string): void {
    this.pendingReset = null
    this.resetDeadline.clear()
    this.answerCaller(failure)
  }

  private answerCaller(failure?: string): void {
    if (failure) this.caller?.reject(new Error(failure))
    else this.caller?.resolve()
    this.caller = null
  }

  private seatFor(
    access: Access,
    { hasBoard, isOutdated }: Pick<SessionOptions, 'hasBoard' | 'isOutdated'>,
  ): Seat {
    const { identity, envelopeStoreFor } = this.options
    const options: SessionOptions = {
      ...this.options,
      identity: { ...identity, access },
      envelopeStore: envelopeStoreFor(access),
      hasBoard,
      isOutdated,
      onRevoked: (revocation, wasThere) => {
        this.leaveRoom()
        this.withResetting((resetting) => void this.follow(revocation, wasThere, resetting))
      },
    }
    return { access, session: new Session(options, this.ports), isOut: false }
  }

  /** A copy that hears of a reset late may hold what a removed person did since, and must not enter the new room. */
  private follow(revocation: Revocation, wasThere: boolean, { accessAfter, isAsAt }: typeof Resetting): void {
    const { identity, doc, resets } = this.options
    const granted = accessAfter(revocation, identity.device)
    if (granted && (wasThere || isAsAt(revocation, doc))) {
      resets.followReset(granted, revocation)
      // A tab never gains a role by moving.
      return this.moveTo(accessFrom(granted[this.seat.get().access.role] ?? granted.own))
    }
    this.stepOut()
    if (granted) resets.handOver(granted, revocation)
  }
}
