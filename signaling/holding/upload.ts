import { sha256 } from '@noble/hashes/sha2.js'
import { ABOVE_AT, BODY_AT, envelopeStatement, KEY_AT, SIGNATURE_AT } from '../protocol/envelope-proof'
import type { LogClaim } from '../protocol/client-messages'
import { roleThatSigned } from '../protocol/proof'
import type { Giver } from './held-board'

/** An envelope or a picture that is arriving in pieces. */
export class Upload {
  readonly data: Uint8Array
  private length = 0
  /** Fed piece by piece, so that checking a large envelope holds up nobody. */
  private readonly bodyHash = sha256.create()

  constructor(
    size: number,
    readonly giver: Giver,
    /** An envelope has one, and a picture none. */
    readonly claim: LogClaim | undefined,
  ) {
    this.data = new Uint8Array(size)
  }

  get isComplete(): boolean {
    return this.length === this.data.length
  }

  /** In steps of five, since the room is told of each. */
  get percent(): number {
    return Math.floor((this.length / this.data.length) * 20) * 5
  }

  /** False unless this is the next piece, and it fits. */
  add(at: number, piece: Uint8Array): boolean {
    if (at !== this.length || at + piece.length > this.data.length) return false
    this.data.set(piece, at)
    this.length += piece.length
    if (this.claim) this.bodyHash.update(piece.subarray(Math.max(0, BODY_AT - at)))
    return true
  }

  /** Whether it is an envelope that the room's edit key has signed. */
  isAuthentic(room: string, viewKey: Uint8Array): boolean {
    const { data } = this
    const chain = {
      keys: [viewKey, data.subarray(KEY_AT, ABOVE_AT)],
      above: data.subarray(ABOVE_AT, SIGNATURE_AT),
    }
    const signed = envelopeStatement(room, data, this.bodyHash.digest())
    return roleThatSigned(room, chain, signed, data.subarray(SIGNATURE_AT, BODY_AT)) === 'editor'
  }
}
