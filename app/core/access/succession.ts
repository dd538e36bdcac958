import * as v from 'valibot'
import type * as Y from 'yjs'
import type { RandomBytes } from '../../../signaling/platform/clock'
import {
  KeyChain,
  revocationStatement,
  roleThatSigned,
  roomOf,
  statement,
  type Revocation,
  type Role,
} from '../../../signaling/protocol/proof'
import { bytes, pack, unpack } from '../../../signaling/protocol/wire'
import { sealFor, type Device } from './device'
import { accessFrom, type Access } from './keys'
import { fragmentOf, readFragment } from './link'

/** An old room's owner names the room that follows it. */
const Note = v.object({ chain: KeyChain, signature: bytes(64) })

/** The notes are part of the board, each under the room that it leads to. */
export const successionOf = (doc: Y.Doc): Y.Map<unknown> => doc.getMap('succession')

function ownerOf({ owner }: Access): NonNullable<Access['owner']> {
  if (!owner) throw new Error('Only an owner can reset links.')
  return owner
}

/** Closes a room, and seals the next one's link to each kept device, at the role that it had. */
export function revocationFor(
  old: Access,
  next: Access,
  kept: ReadonlyMap<string, Role>,
  random: RandomBytes,
): Revocation {
  const grants = [...kept].flatMap(([subject, role]) => {
    const sealed = sealFor(subject, pack(fragmentOf(next[role] ?? next.viewer)), random)
    return sealed ? [{ subject, sealed }] : []
  })
  const { chain, signer } = ownerOf(old)
  return { chain, grants, signature: signer.sign(revocationStatement(old.room, grants)), next: next.room }
}

/** The new keys that a revocation holds for this device. A tab never gains a role by moving. */
export function accessAfter(revocation: Revocation, device: Device, role: Role): Access | null {
  const sealed = revocation.grants.find(({ subject }) => subject === device.subject)?.sealed
  const plain = sealed && device.unseal(sealed)
  const fragment = plain && unpack(v.string(), plain)
  if (!fragment) return null
  const granted = accessFrom(readFragment(fragment))
  return accessFrom(granted[role] ?? granted.own)
}

export function writeSuccession(doc: Y.Doc, old: Access, next: Access): void {
  const { chain, signer } = ownerOf(old)
  successionOf(doc).set(
    next.room,
    pack({ chain, signature: signer.sign(statement('succession', old.room, next.room)) }),
  )
}

/** The rooms whose owners signed this one as their successor, latest first. A mere claim counts for nothing. */
export function predecessorsOf(doc: Y.Doc, room: string): string[] {
  const rooms = new Set<string>()
  for (let next = room; ;) {
    const stored = successionOf(doc).get(next)
    const note = stored instanceof Uint8Array && unpack(Note, stored)
    if (!note) break
    const old = roomOf(note.chain)
    const isVouchedFor =
      roleThatSigned(old, note.chain, statement('succession', old, next), note.signature) === 'owner'
    if (!isVouchedFor || old === room || rooms.has(old)) break
    rooms.add((next = old))
  }
  return [...rooms]
}
