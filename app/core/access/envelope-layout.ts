// The document format that the author wrote, the kind, the edit key, the hash above it, the signature, and then the
// ciphertext. This layout and what is signed are fixed for all formats, so that any app can tell a later format from
// a forgery.
export const [KEY_AT, ABOVE_AT, SIGNATURE_AT, BODY_AT] = [2, 34, 50, 114]

/** Tells envelopes apart, for spotting one that arrives by two paths. */
export const markOf = (envelope: Uint8Array): string =>
  envelope.subarray(SIGNATURE_AT, SIGNATURE_AT + 16).join()
