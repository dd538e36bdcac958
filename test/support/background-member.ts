import { atom } from 'nanostores'
import { openBoard } from '../../app/core/open-board'
import { Visits } from '../../app/core/visits/visits'
import { nodeWatchPorts } from '../../app/node/network'
import { nodePorts } from '../../app/node/ports'

/** A device in Node whose boards are all closed, as in a browser that shows Home. */
export class BackgroundMember {
  private readonly ports

  constructor(private readonly base: string) {
    this.ports = nodePorts(base)
  }

  /** Stores a shared board with these notes, without connecting, and gives its links. */
  async makeBoard(...texts: string[]) {
    const { board, stored, sharing, close } = await openBoard(this.base, {
      ...this.ports,
      profile: atom({ name: 'Someone', color: 'blue' }),
    })
    const note = { type: 'note', y: 0, width: 200, height: 200 } as const
    board.edit((edit) => edit.add(texts.map((text, index) => ({ ...note, x: index * 220, text }))))
    await stored.update((record) => ({ ...record, sharedAt: Date.now() }))
    await close()
    return sharing.links()
  }

  visit(): Visits {
    return new Visits({ ...this.ports, ...nodeWatchPorts(this.base), base: this.base, date: Date.now })
  }
}
