import * as v from 'valibot'
import * as Y from 'yjs'
import {
  KeyChain,
  Revocation,
  roleThatSigned,
  roomOf,
  successionStatement,
} from '../../../signaling/protocol/proof'
import { bytes, count, pack, unpack } from '../../../signaling/protocol/wire'
import { successionOf } from './succession'

/** An old room's owner names the room that follows it. The first release wrote only the signature and its keys. */
const Note = v.object({
  chain: KeyChain,
  signature: bytes(64),
  /** So that every member of the new room can remind the server of it. */
  revocation: v.optional(Revocation),
  /** How many of each tab's writes the owner brought along. */
  brought: v.optional(v.array(v.tuple([count, count])), []),
})

export type Predecessor = v.InferOutput<typeof Note> & { readonly room: string }

/** Only an owner's own revocation names the next room, so any other writes nothing. */
export function writeSuccession(doc: Y.Doc, { next, ...revocation }: Revocation): void {
  if (!next || successionOf(doc).has(next.room)) return
  const brought = [...Y.decodeStateVector(Y.encodeStateVector(doc))]
  successionOf(doc).set(
    next.room,
    pack({ chain: revocation.chain, signature: next.signature, revocation, brought }),
  )
}

/** The room whose owner signed `next` as its successor. Null if the signature is not that. */
export function roomBefore(
  next: string,
  { chain, signature }: Pick<Predecessor, 'chain' | 'signature'>,
): string | null {
  const old = roomOf(chain)
  return roleThatSigned(old, chain, successionStatement(old, next), signature) === 'owner' ? old : null
}

/** The rooms whose owners signed this one as their successor, latest first. A mere claim counts for nothing. */
export function predecessorsOf(doc: Y.Doc, room: string): Predecessor[] {
  const found = new Map<string, Predecessor>()
  for (let next = room; ;) {
    const stored = successionOf(doc).get(next)
    const note = stored instanceof Uint8Array && unpack(Note, stored)
    if (!note) break
    const old = roomBefore(next, note)
    if (!old || old === room || found.has(old)) break
    found.set((next = old), { ...note, room: old })
  }
  return [...found.values()]
}
