import type * as Y from 'yjs'
import type { RandomBytes } from '../../../signaling/platform/clock'
import {
  revocationStatement,
  successionStatement,
  type Revocation,
  type Role,
} from '../../../signaling/protocol/proof'
import { pack } from '../../../signaling/protocol/wire'
import { sealFor } from './sealing'
import { accessFrom, newBoardAccess, type Access } from './keys'
import { lineageOf } from './lineage'
import { fragmentOf } from './link'
import { stateOf } from './revocation'

export interface ResetTerms {
  /** The role of each device that is kept. */
  readonly kept: ReadonlyMap<string, Role>
  readonly removed: readonly string[]
  readonly epoch: string
  readonly doc: Y.Doc
}

export const nextAccess = ({ own, room }: Access, random: RandomBytes): Access =>
  accessFrom({ ...newBoardAccess(random).own, lineage: lineageOf(own, room), kind: own.kind })

/** Closes a room, and seals the next one's link to each kept device, at the role that it had. */
export function revocationFor(
  { owner, room }: Access,
  next: Access,
  { kept, removed, epoch, doc }: ResetTerms,
  random: RandomBytes,
): Revocation {
  if (!owner) throw new Error('Only an owner can reset links.')
  const grants = [...kept].flatMap(([subject, role]) => {
    const sealed = sealFor(subject, pack(fragmentOf(next[role] ?? next.viewer)), random)
    return sealed ? [{ subject, sealed }] : []
  })
  const terms = { grants, removed: [...removed], epoch, state: stateOf(doc) }
  return {
    ...terms,
    chain: owner.chain,
    signature: owner.signer.sign(revocationStatement(room, terms)),
    next: { room: next.room, signature: owner.signer.sign(successionStatement(room, next.room)) },
  }
}
