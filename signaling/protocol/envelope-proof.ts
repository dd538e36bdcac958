import { statement } from './proof'

// An envelope is the document format that its author wrote, the kind, the edit key, the hash above it, the signature,
// and then the ciphertext. This layout and what is signed are fixed for all formats, so that the server and any app
// can tell a later format from a forgery.
export const [KEY_AT, ABOVE_AT, SIGNATURE_AT, BODY_AT] = [2, 34, 50, 114]

export const ENVELOPE_KINDS = ['change', 'whole'] as const

/** What the first two bytes say, as it is signed and encrypted. A kind that a later format adds goes by its number. */
export const envelopeContext = (room: string, [format = 0, kind = 0]: Uint8Array): (string | number)[] => [
  'envelope',
  format,
  ENVELOPE_KINDS[kind] ?? kind,
  room,
]

/** What the edit key signs. `header` is the envelope, or its first two bytes. */
export const envelopeStatement = (room: string, header: Uint8Array, bodyHash: Uint8Array): Uint8Array =>
  statement('envelope', ...envelopeContext(room, header), bodyHash)
