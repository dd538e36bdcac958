import type { OpenBoard } from '../../core/open-board'
import type { BoardRecord } from '../../core/storage/library/library'
import { openByFragment, type TeamOptions } from '../../core/teams/team'

/** Further boards in use get only visits, so that memory and sockets have a limit. */
const MAX_ATTENDED = 32
/** Long enough for a reload, or for a page to report its new room after a reset. */
const LINGER_MILLISECONDS = 15_000

interface Stay {
  readonly opened: OpenBoard
  until: number
}

/**
 * Stays in the boards that someone has open. Unlike a visitor, the keeper then saves each change as it is made, and
 * is among the people there, so an owner who resets the links can keep it.
 */
export class Attendance {
  private readonly stays = new Map<string, Stay>()

  constructor(private readonly options: TeamOptions) {}

  get boards(): OpenBoard[] {
    return Array.from(this.stays.values(), ({ opened }) => opened)
  }

  /** Enters these boards, and leaves those that have been empty for a while. */
  async attend(records: readonly BoardRecord[]): Promise<void> {
    const until = performance.now() + LINGER_MILLISECONDS
    for (const { id, fragment, successor } of records) {
      const stay = this.stays.get(id)
      if (stay) stay.until = until
      else if (!successor && this.stays.size < MAX_ATTENDED) await this.enter(id, fragment, until)
    }
    for (const [id, { opened, until }] of this.stays)
      if (until < performance.now() || opened.sharing.isOut.get()) await this.leave(id)
  }

  async stop(): Promise<void> {
    await Promise.all(Array.from(this.stays.keys(), (id) => this.leave(id)))
  }

  private async enter(id: string, fragment: string, until: number): Promise<void> {
    const opened = await openByFragment(fragment, {
      ...this.options,
      onStartedOver: () => void this.leave(id),
    })
    opened.board.privateNotes.takesPart = false
    opened.sharing.start()
    this.stays.set(id, { opened, until })
  }

  private async leave(id: string): Promise<void> {
    const stay = this.stays.get(id)
    this.stays.delete(id)
    await stay?.opened.close()
  }
}
