import { atom } from 'nanostores'
import { openBoard, type OpenBoard } from '../../app/core/open-board'
import { nodePorts } from '../../app/node/ports'

/** A member in Node, with its insides in reach. It goes to a port on this machine, whatever host the link names. */
export class HeadlessMember {
  readonly profile = atom({ name: '', color: 'blue' })
  readonly opening: Promise<OpenBoard>
  private opened!: OpenBoard

  constructor({ port }: { port: number }, link: string, name: string) {
    const local = `http://127.0.0.1:${port}/${new URL(link).hash}`
    this.profile.set({ name, color: 'blue' })
    this.opening = openBoard(local, { ...nodePorts(local), profile: this.profile })
  }

  get board() {
    return this.opened.board
  }

  get doc() {
    return this.opened.stored.doc
  }

  get session() {
    return this.opened.membership.seat.get().session
  }

  /** Resolves once it has caught up. */
  async join(): Promise<this> {
    this.opened = await this.opening
    const { sharing } = this.opened
    sharing.start()
    return new Promise((resolve) => {
      const stop = sharing.status.listen(({ state }) => {
        if (state !== 'SYNCED') return
        stop()
        resolve(this)
      })
    })
  }

  leave(): Promise<void> {
    return this.opened.close()
  }
}
