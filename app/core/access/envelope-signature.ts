import { sha256 } from '@noble/hashes/sha2.js'
import {
  ABOVE_AT,
  BODY_AT,
  envelopeStatement,
  KEY_AT,
  SIGNATURE_AT,
} from '../../../signaling/protocol/envelope-proof'
import { isSigned } from '../../../signaling/protocol/signature'

/** Whether the key in an envelope has signed it for this room. It does not say whose key that is. */
export const hasSoundSignature = (room: string, envelope: Uint8Array): boolean =>
  isSigned(
    envelopeStatement(room, envelope, sha256(envelope.subarray(BODY_AT))),
    envelope.subarray(SIGNATURE_AT, BODY_AT),
    envelope.subarray(KEY_AT, ABOVE_AT),
  )

/** Does `hasSoundSignature` for each envelope, on another thread. */
export type SignatureCheck = (room: string, envelopes: readonly Uint8Array[]) => Promise<readonly boolean[]>
