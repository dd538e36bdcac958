import type { Ports } from '../ports'
import { Pipe } from './pipe'
import { Uplink } from './uplink'

/** The most memory that is kept for transfers with members who are away. */
const MAX_KEPT_BYTES = 128 * 2 ** 20

/** A session's pipes, by the name of their member. One with an unfinished transfer is kept while its member is away. */
export class Pipes {
  private readonly byName = new Map<string, Pipe>()
  private readonly uplinks

  constructor(private readonly ports: Pick<Ports, 'clock' | 'random'>) {
    // A receipt over a fast link says nothing about the socket to the server, so each route is paced by itself.
    this.uplinks = { direct: new Uplink(ports.clock), relay: new Uplink(ports.clock) }
  }

  to(name: string): Pipe {
    const pipe = this.byName.get(name) ?? new Pipe(this.uplinks, this.ports)
    this.byName.set(name, pipe)
    return pipe
  }

  /** Lets go of absent members' pipes that hold nothing, and of the oldest ones beyond the limit. */
  prune(): void {
    let kept = 0
    for (const [name, pipe] of [...this.byName].reverse()) {
      if (pipe.isAttached) continue
      if (pipe.heldBytes > 0 && (kept += pipe.heldBytes) <= MAX_KEPT_BYTES) continue
      pipe.close()
      this.byName.delete(name)
    }
  }

  close(): void {
    for (const pipe of this.byName.values()) pipe.close()
    this.byName.clear()
  }
}
