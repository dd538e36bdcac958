import type { OpenBoard } from '../core/open-board'
import { isLockedOut } from '../core/sync/server/connection'
import type { Hold, Status } from '../core/sync/status'
import { BoardError, lockedOutError } from './board-error'

const LOOK_MILLISECONDS = 10
/** How long members who are there get to give a picture that may be missing, or to store what the server holds. */
const GRACE_MILLISECONDS = 3000
/** About seven seconds. A server that has never answered is more likely mistyped than restarting. */
const FIRST_ATTEMPTS = 4

export interface Waiting {
  /** Gives up the wait, which otherwise lasts until someone comes. A time limit rejects with what was lacking. */
  readonly signal?: AbortSignal
  /** Hears what is being waited for, in a few words, whenever that changes. */
  onProgress?(step: string): void
}

/** What is being waited for, and the error if it never comes. */
type Lack = readonly [step: string, ...error: ConstructorParameters<typeof BoardError>]

const REFUSALS: Partial<Record<Hold['name'], string>> = {
  off: 'The board’s owner has told the server not to hold it.',
  unavailable: 'This server holds no boards.',
  'too-large': 'The board is too large for the server to hold.',
  full: 'The server has no space for the board.',
}

/** Why the server will not hold the board, if it will not. */
const refusalIn = ({ hold }: Status): string | undefined => REFUSALS[hold.name]

/** A script's waits: for the board to arrive, and for its changes to leave. */
export class Waits {
  private hasJoined = false
  /** A change made here has yet to be stored by another device, or held by the server. */
  private isOnlyHere = false
  /** Since when the server has held everything. */
  private heldAt = Infinity

  constructor(
    private readonly opened: OpenBoard,
    private readonly hasAccessCode: boolean,
  ) {
    opened.stored.doc.on('update', (_update, _origin, _doc, { local }) => {
      if (!local) return
      this.isOnlyHere = true
      this.heldAt = Infinity
    })
    opened.sharing.status.listen(({ connection, copiesElsewhere, hold }) => {
      this.hasJoined ||= connection.name === 'joined'
      this.heldAt = hold.name === 'held' ? Math.min(this.heldAt, performance.now()) : Infinity
      this.isOnlyHere &&= copiesElsewhere === 0
    })
  }

  /** Resolves when the whole board is here. */
  arrival(waiting: Waiting, allowMissingPictures: boolean): Promise<void> {
    const { sharing, stored } = this.opened
    let latest = { missing: 0, at: 0 }
    return this.until(waiting, () => {
      const { state, hasBoard, isPartial, picturesComing, download } = sharing.status.get()
      if (state !== 'SYNCED') return [`Fetching the board${download ? `, ${download} %` : ''}`, 'incomplete']
      if (!hasBoard || isPartial)
        return ['Waiting for someone who has the board', isPartial ? 'incomplete' : 'nobody']
      if (stored.blobs.tally.isComplete.get()) return null
      const missing = stored.blobs.tally.missing.get().size
      if (missing !== latest.missing || picturesComing > 0) latest = { missing, at: performance.now() }
      if (allowMissingPictures && missing > 0 && performance.now() - latest.at > GRACE_MILLISECONDS)
        return null
      return [
        `Fetching pictures, ${missing} left`,
        'incomplete',
        `${missing} of this board’s pictures did not arrive. Ask a member who has them to open it.`,
      ]
    })
  }

  /** Resolves when someone else has every change that was made here. */
  handover(waiting: Waiting): Promise<void> {
    const { sharing } = this.opened
    // This also makes a new board shared, without which the server would not take it.
    if (this.isOnlyHere) sharing.share().catch(() => {})
    return this.until(waiting, () => {
      const status = sharing.status.get()
      // Someone who is there should have the change by the time that the script says it is done.
      const grace = status.peers.length > 0 ? GRACE_MILLISECONDS : 0
      if (!this.isOnlyHere || performance.now() - this.heldAt >= grace) return null
      const refusal = refusalIn(status)
      if (!refusal) return ['Sending the changes', 'not-stored']
      const message = `${new BoardError('not-stored').message} ${refusal}`
      return ['Waiting for a member to take the changes', 'not-stored', message]
    })
  }

  /** For a new board, which no member could take since nobody has its link. Resolves when the server holds it. */
  holding(waiting: Waiting): Promise<void> {
    const { sharing } = this.opened
    sharing.share().catch(() => {})
    return this.until(waiting, () => {
      const status = sharing.status.get()
      if (status.hold.name === 'held') return null
      const refusal = refusalIn(status)
      if (refusal)
        throw new BoardError('not-stored', `No board was made, since it would be lost at once. ${refusal}`)
      return [
        'Sending the board',
        'not-stored',
        'No board was made, since the server has not confirmed that it holds it.',
      ]
    })
  }

  /** Why waiting is of no use, if it is. */
  private obstacle(): BoardError | null {
    const { isOut, status } = this.opened.sharing
    const { connection, isOutdated } = status.get()
    if (isOut.get()) return new BoardError('reset')
    if (isOutdated) return new BoardError('version')
    if (!('trouble' in connection) || !connection.trouble) return null
    if (isLockedOut(connection)) return lockedOutError(connection.trouble, this.hasAccessCode)
    if (connection.trouble === 'version') return new BoardError('version')
    const isHopeless =
      connection.name === 'waiting' ? !this.hasJoined && connection.attempt >= FIRST_ATTEMPTS : true
    return isHopeless ? new BoardError('unreachable') : null
  }

  private async until({ signal, onProgress }: Waiting, findLack: () => Lack | null): Promise<void> {
    let shown = ''
    for (let lack = findLack(); lack; lack = findLack()) {
      const [step, ...error]: Lack = this.hasJoined ? lack : ['Connecting', 'unreachable']
      const obstacle = this.obstacle()
      if (obstacle) throw obstacle
      if (signal?.aborted)
        throw signal.reason?.name === 'TimeoutError' ? new BoardError(...error) : signal.reason
      if (step !== shown) onProgress?.((shown = step))
      await new Promise((resolve) => setTimeout(resolve, LOOK_MILLISECONDS))
    }
  }
}
