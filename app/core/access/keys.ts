import type { RandomBytes } from '../../../signaling/platform/clock'
import {
  hashKey,
  roomOf,
  ROLES,
  statement,
  type KeyChain,
  type Role,
} from '../../../signaling/protocol/proof'
import { signerFrom, type Signer } from '../../../signaling/protocol/signature'

export const SECRET_BYTES = 16

/** A team of several people, or of one person's devices. */
export type TeamKind = 'team' | 'devices'

/** What a link holds: a role's secret, and the hash of the keys above that role. */
export interface Grant {
  readonly role: Role
  readonly secret: Uint8Array
  readonly above: Uint8Array
  /** Marks the links that came from a reset, so that a device can find its copy from before. It proves nothing. */
  readonly lineage?: string
  /** Missing for a board. */
  readonly kind?: TeamKind
}

interface Rank extends Grant {
  readonly signer: Signer
  readonly chain: KeyChain
}

/** All that follows from a link. */
export interface Access {
  readonly role: Role
  readonly room: string
  readonly contentKey: Uint8Array
  readonly own: Rank
  readonly viewer: Rank
  readonly editor?: Rank
  readonly owner?: Rank
}

export const seedOf = ({ secret }: Grant): Uint8Array => statement('signing key', secret)

/** Each secret gives the one below it, and none gives the one above. */
function ranksFrom(grant: Grant): [Rank, ...Rank[]] {
  const signer = signerFrom(seedOf(grant))
  const role = ROLES[ROLES.indexOf(grant.role) - 1]
  const secret = statement('secret below', grant.secret).slice(0, SECRET_BYTES)
  const below = role
    ? ranksFrom({ ...grant, role, secret, above: hashKey(signer.publicKey, grant.above) })
    : []
  const keys = [...(below[0]?.chain.keys ?? []), signer.publicKey]
  return [{ ...grant, signer, chain: { keys, above: grant.above } }, ...below]
}

export function accessFrom(grant: Grant): Access {
  const ranks = ranksFrom(grant)
  const [own] = ranks
  const [viewer = own, editor, owner] = ranks.toReversed()
  return {
    role: grant.role,
    room: roomOf(own.chain),
    contentKey: statement('content key', viewer.secret),
    own,
    viewer,
    editor,
    owner,
  }
}

export function newBoardAccess(random: RandomBytes): Access {
  return accessFrom({ role: 'owner', secret: random(SECRET_BYTES), above: new Uint8Array() })
}
