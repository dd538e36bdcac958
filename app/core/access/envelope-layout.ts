import { concatBytes } from '@noble/hashes/utils.js'
import { KEY_AT, SIGNATURE_AT } from '../../../signaling/protocol/envelope-proof'
import type { Access } from './keys'

/** Tells envelopes apart, for spotting one that arrives by two paths. */
export const markOf = (envelope: Uint8Array): string =>
  envelope.subarray(SIGNATURE_AT, SIGNATURE_AT + 16).join()

/** An envelope without the edit key and the hash above it, for an editor, who knows both. */
export const withoutKey = (envelope: Uint8Array): Uint8Array =>
  concatBytes(envelope.subarray(0, KEY_AT), envelope.subarray(SIGNATURE_AT))

export const withKey = ({ signer, above }: NonNullable<Access['editor']>, short: Uint8Array): Uint8Array =>
  concatBytes(short.subarray(0, KEY_AT), signer.publicKey, above, short.subarray(KEY_AT))
