import { equalBytes } from '@noble/curves/utils.js'
import { hmac } from '@noble/hashes/hmac.js'
import { sha256 } from '@noble/hashes/sha2.js'
import { concatBytes } from '@noble/hashes/utils.js'
import * as v from 'valibot'
import type { ClientMessage } from '../protocol/client-messages'
import type { CloseReason, Of } from '../protocol/messages'
import { channelOf, leaseStatement, roleThatSigned, ROLES, subjectOf } from '../protocol/proof'
import { isSigned } from '../protocol/signature'
import { pack, unpack } from '../protocol/wire'
import type { GatewayPorts } from './ports'

/** A write that was on its way as the lease ran out is still taken. */
export const WRITE_GRACE_MILLISECONDS = 2000
/** How long a channel with an expired lease stays open, only to renew it. */
export const RENEWAL_GRACE_MILLISECONDS = 15_000

const MAC_BYTES = 32

const Claims = v.object({
  room: v.string(),
  subject: v.string(),
  channel: v.string(),
  role: v.picklist(ROLES),
  /** On the server's clock. */
  expires: v.number(),
})
export type Claims = v.InferOutput<typeof Claims>

export type Lease =
  | { readonly state: 'requested' }
  | { readonly state: 'active'; readonly claims: Claims }
  | { readonly state: 'draining' | 'closed'; readonly claims: Claims | null; readonly reason: CloseReason }

/** Turns proofs into tokens. A token is good only on the connection that it was issued on. */
export class Issuer {
  private readonly secret: Uint8Array

  constructor(
    private readonly ports: Pick<GatewayPorts, 'clock' | 'random'>,
    /** Null for leases that never expire. */
    readonly milliseconds: number | null,
  ) {
    this.secret = ports.random(32)
  }

  /** Null unless the challenge was signed by both a key of the room and the device. */
  issue(
    room: string,
    challenge: Uint8Array,
    proof: Of<ClientMessage, 'prove'>,
    connection: Uint8Array,
  ): Uint8Array | null {
    const { chain, deviceKey, tab } = proof
    const signed = leaseStatement(room, challenge, deviceKey, tab)
    const role = roleThatSigned(room, chain, signed, proof.roleSignature)
    if (!role || !isSigned(signed, proof.deviceSignature, deviceKey)) return null
    const expires = this.ports.clock.now() + (this.milliseconds ?? Infinity)
    const body = pack({
      room,
      role,
      expires,
      subject: subjectOf(deviceKey),
      channel: channelOf(deviceKey, tab),
    } satisfies Claims)
    return concatBytes(this.mac(body, connection), body)
  }

  /** Null for a token that is forged, or from another connection. */
  read(token: Uint8Array, connection: Uint8Array): Claims | null {
    const body = token.subarray(MAC_BYTES)
    return equalBytes(token.subarray(0, MAC_BYTES), this.mac(body, connection)) ? unpack(Claims, body) : null
  }

  isCurrent(claims: Claims): boolean {
    return this.ports.clock.now() <= claims.expires + WRITE_GRACE_MILLISECONDS
  }

  private mac(body: Uint8Array, connection: Uint8Array): Uint8Array {
    return hmac(sha256, this.secret, concatBytes(connection, body))
  }
}
