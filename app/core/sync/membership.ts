import { atom, type ReadableAtom } from 'nanostores'
import { Alarm } from '../../../signaling/platform/clock'
import { ROLES, type Revocation, type Role } from '../../../signaling/protocol/proof'
import { newBoardAccess, type Access } from '../access/keys'
import { accessAfter, revocationFor, writeSuccession } from '../access/succession'
import { t } from '../language/translate'
import type { EnvelopeStore, Ports } from './ports'
import { Session, type SessionOptions } from './session'

const RESET_MILLISECONDS = 8000

/** The room that a tab is in. `isOut` says that its links were reset without it. */
export interface Seat {
  readonly access: Access
  readonly session: Session
  readonly isOut: boolean
}

export interface MembershipOptions extends Omit<
  SessionOptions,
  'onRevoked' | 'envelopeStore' | 'isOutdated'
> {
  envelopeStoreFor(access: Access): EnvelopeStore
}

interface PendingReset {
  readonly revocation: Revocation
  resolve(): void
  reject(error: Error): void
}

/** A tab's place on a board, which moves to a new room whenever the owner resets its links. */
export class Membership {
  readonly seat: ReadableAtom<Seat>
  private readonly seatAtom
  private pendingReset: PendingReset | null = null
  private readonly resetDeadline: Alarm

  constructor(
    private readonly options: MembershipOptions,
    private readonly ports: Ports,
  ) {
    this.seat = this.seatAtom = atom(this.seatFor(options.identity.access, options))
    this.resetDeadline = new Alarm(ports.clock, () => {
      this.pendingReset?.reject(
        new Error(t('The server has not confirmed the reset yet. Keep this tab open, and it will finish.')),
      )
      // Others may already have moved, so the same reset is sent until this tab has too.
      this.sendReset()
    })
  }

  /** Connects now, or checks the connection that there is. It does nothing for a member who is out. */
  connect(): void {
    const { session, isOut } = this.seat.get()
    if (!isOut) session.connection.connect()
  }

  /** Makes new links, and brings along the devices that are named. Resolves once this tab has moved. */
  resetLinks(keptSubjects: readonly string[]): Promise<void> {
    const { access, session } = this.seat.get()
    const { connection, peers } = session.status.get()
    if (!access.owner) return Promise.reject(new Error(t('Only an owner of this board can reset its links.')))
    if (connection.name !== 'joined' || this.pendingReset) {
      return Promise.reject(
        new Error(t('Links can be reset only while connected to the server, so that everyone is told.')),
      )
    }
    const kept = new Map<string, Role>()
    const lowestFirst = peers.toSorted((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role))
    for (const { subject, role, isVerified } of lowestFirst)
      if (isVerified && keptSubjects.includes(subject)) kept.set(subject, role)
    // The owner gets the new link the same way, so that of two resets at once both owners follow the one that won.
    kept.set(this.options.identity.device.subject, 'owner')
    const revocation = revocationFor(access, newBoardAccess(this.ports.random), kept, this.ports.random)
    return new Promise((resolve, reject) => {
      this.pendingReset = { revocation, resolve, reject }
      this.sendReset()
    })
  }

  /** Moves to other keys. The old session stops first, so that nothing meant for the new room reaches the old one. */
  moveTo(next: Access): void {
    const { access, session } = this.seat.get()
    const status = session.status.get()
    session.stop()
    if (access.owner && next.owner && next.room !== access.room)
      writeSuccession(this.options.doc, access, next)
    if (next.room !== access.room) this.takePendingReset()?.resolve()
    this.seatAtom.set(this.seatFor(next, status))
    this.connect()
  }

  /** Leaves for good, keeping the board as it is. */
  stepOut(): void {
    this.takePendingReset()?.reject(new Error(t('Another owner reset the links first, without this device.')))
    this.stop()
    this.seatAtom.set({ ...this.seat.get(), isOut: true })
  }

  stop(): void {
    this.resetDeadline.clear()
    this.seat.get().session.stop()
  }

  private takePendingReset(): PendingReset | null {
    const pending = this.pendingReset
    this.pendingReset = null
    this.resetDeadline.clear()
    return pending
  }

  private sendReset(): void {
    if (!this.pendingReset) return
    this.seat.get().session.connection.send({ type: 'revoke', revocation: this.pendingReset.revocation })
    this.resetDeadline.set(RESET_MILLISECONDS)
  }

  private seatFor(
    access: Access,
    { hasBoard, isOutdated }: Pick<SessionOptions, 'hasBoard' | 'isOutdated'>,
  ): Seat {
    const { identity, envelopeStoreFor } = this.options
    const onRevoked = (revocation: Revocation): void => this.follow(revocation)
    const options = {
      ...this.options,
      identity: { ...identity, access },
      envelopeStore: envelopeStoreFor(access),
      hasBoard,
      isOutdated,
      onRevoked,
    }
    return { access, session: new Session(options, this.ports), isOut: false }
  }

  private follow(revocation: Revocation): void {
    const next = accessAfter(revocation, this.options.identity.device, this.seat.get().access.role)
    if (next) this.moveTo(next)
    else this.stepOut()
  }
}
