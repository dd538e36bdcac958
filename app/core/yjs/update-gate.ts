import * as Y from 'yjs'
import { hasGaps } from './gaps'
import { validateUpdate } from './validate-update'

/** Past either limit the oldest waiting update is forgotten, and comes again through the digest exchange. */
const MAX_WAITING = 1000
const MAX_WAITING_BYTES = 32 * 2 ** 20

interface Waiting {
  readonly update: Uint8Array
  readonly missing: readonly Y.ID[]
}

/**
 * Applies other people's updates to a document, as far as they are valid. What cannot be judged until earlier changes
 * have arrived waits here, because Yjs would later take it in unchecked.
 */
export class UpdateGate {
  private readonly waiting = new Map<string, Waiting>()
  private waitingBytes = 0

  constructor(
    private readonly doc: Y.Doc,
    private readonly origin: unknown = null,
    /** An update that had waited turned out to be invalid. */
    private readonly onRejected: (name: string) => void = () => {},
  ) {}

  /** Some change has arrived before one that it builds on. */
  get hasGaps(): boolean {
    return this.waiting.size > 0 || hasGaps(this.doc)
  }

  /** The name tells updates apart, so that one that comes twice waits once. */
  apply(name: string, update: Uint8Array): 'applied' | 'waiting' | 'invalid' {
    const outcome = this.attempt(name, update)
    for (let next = this.nextUnblocked(); next; next = this.nextUnblocked())
      if (this.attempt(...next) === 'invalid') this.onRejected(next[0])
    return outcome
  }

  private attempt(name: string, update: Uint8Array): 'applied' | 'waiting' | 'invalid' {
    this.forget(name)
    const verdict = validateUpdate(update, this.doc)
    if (verdict.name === 'invalid') return 'invalid'
    try {
      Y.applyUpdate(this.doc, verdict.name === 'valid' ? update : verdict.validPart, this.origin)
    } catch {
      return 'invalid'
    }
    if (verdict.name === 'valid') return 'applied'
    for (const oldest of this.waiting.keys()) {
      if (this.waiting.size < MAX_WAITING && this.waitingBytes + update.length <= MAX_WAITING_BYTES) break
      this.forget(oldest)
    }
    this.waiting.set(name, { update, missing: verdict.missing })
    this.waitingBytes += update.length
    return 'waiting'
  }

  private nextUnblocked(): [name: string, update: Uint8Array] | null {
    for (const [name, { update, missing }] of this.waiting)
      if (missing.some(({ client, clock }) => clock < Y.getState(this.doc.store, client)))
        return [name, update]
    return null
  }

  private forget(name: string): void {
    this.waitingBytes -= this.waiting.get(name)?.update.length ?? 0
    this.waiting.delete(name)
  }
}
