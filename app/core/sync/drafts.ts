import type * as Y from 'yjs'
import { openEnvelope } from '../access/envelope'
import { markOf } from '../access/envelope-layout'
import type { Access } from '../access/keys'
import { ShapeStore, type Overlay } from '../board/document/shape-store'
import { aheadOf, applyAsOwn, followingCopy } from '../yjs/copies'
import { UpdateGate } from '../yjs/update-gate'
import type { Keeping } from './holding/keeping'
import type { Peer } from './peers/peer'
import type { Replica } from './repair/replica'

const NO_CHANGES = Uint8Array.of(0, 0)

/** The board with one kiosk's visit on it. */
interface Draft {
  readonly doc: Y.Doc
  readonly store: ShapeStore
  readonly gate: UpdateGate
  /** The shapes that the visitor has made or changed. */
  readonly ids: Set<string>
}

/**
 * Shows what is being done at walk-up kiosks. A document never forgets a write, so a visit stays out of it, and is
 * gone with its kiosk. Only if the person here edits the board meanwhile is it taken in, for them to build on.
 */
export class Drafts implements Overlay {
  private readonly drafts = new Map<Peer, Draft>()
  /** Present at a kiosk. It gives the whole visit so far, or null if there is none. */
  private own?: () => Uint8Array | null

  constructor(
    private readonly doc: Y.Doc,
    private readonly keeping: Keeping,
    private readonly access: Access,
    private readonly replica: Replica,
    private readonly peers: () => readonly Peer[],
  ) {}

  /** Makes this tab a kiosk, which shows its own visit to others and none of theirs. */
  offer(read: () => Uint8Array | null): void {
    this.own = read
    this.stop()
    this.send(read())
  }

  send(update: Uint8Array | null | undefined, peers = this.peers()): void {
    const readers = peers.filter(({ isReachable, member }) => isReachable && !member.isVisiting)
    if (!update || readers.length === 0) return
    const data = this.replica.seal({ kind: 'change', update })
    for (const peer of readers) peer.send({ type: 'draft', data })
  }

  /** Messages are lost only when a path changes, so each new path starts with all of the visit. */
  greet(peer: Peer): void {
    this.send(this.own?.(), [peer])
  }

  heard(peer: Peer, envelope: Uint8Array): void {
    if (this.own || !peer.limits.envelopes.take()) return
    const contents = openEnvelope(this.access, envelope)
    const outcome = contents && this.draftOf(peer).gate.apply(markOf(envelope), contents.update)
    if (!outcome || outcome === 'invalid') peer.blame(envelope)
  }

  storeOf(id: string): ShapeStore | undefined {
    for (const { ids, store } of this.drafts.values()) if (ids.has(id)) return store
  }

  takeIn(): void {
    const drafts = [...this.drafts.values()]
    this.drafts.clear()
    for (const { doc } of drafts) {
      applyAsOwn(this.doc, aheadOf(this.doc, doc))
      doc.destroy()
    }
  }

  forget(peer: Peer): void {
    const draft = this.drafts.get(peer)
    if (!draft) return
    this.drafts.delete(peer)
    draft.doc.destroy()
    this.keeping.board.showOverlay(this, draft.ids)
  }

  stop(): void {
    for (const peer of this.drafts.keys()) this.forget(peer)
  }

  private draftOf(peer: Peer): Draft {
    const known = this.drafts.get(peer)
    if (known) return known
    const { board, stored } = this.keeping
    const doc = followingCopy(this.doc)
    const draft = { doc, store: new ShapeStore(doc), gate: new UpdateGate(doc), ids: new Set<string>() }
    const traces = doc.getMap('visits')
    doc.on('afterTransaction', (transaction) => {
      const changed = [...draft.store.note(transaction)]
      const hadShapes = draft.ids.size > 0
      if (transaction.origin !== this.doc) for (const id of changed) draft.ids.add(id)
      const shown = changed.filter((id) => draft.ids.has(id))
      // Only a reset changes traces along with shapes. History keeps what this device saw of the visit.
      const isReset =
        hadShapes &&
        shown.length > 0 &&
        [...transaction.changed.keys()].some((type) => Object.is(type, traces))
      if (isReset) void stored.keepVersion([...board.all()], 'automatic')
      board.showOverlay(this, shown)
    })
    // A newcomer can get a visit before the board that it builds on, and the gate looks again only when it is used.
    doc.on('update', (_, origin) => {
      if (origin === this.doc && draft.gate.hasGaps) draft.gate.apply('', NO_CHANGES)
    })
    this.drafts.set(peer, draft)
    return draft
  }
}
