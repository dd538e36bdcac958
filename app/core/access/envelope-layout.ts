import { SIGNATURE_AT } from '../../../signaling/protocol/envelope-proof'

/** Tells envelopes apart, for spotting one that arrives by two paths. */
export const markOf = (envelope: Uint8Array): string =>
  envelope.subarray(SIGNATURE_AT, SIGNATURE_AT + 16).join()
