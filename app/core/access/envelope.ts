import { equalBytes } from '@noble/curves/utils.js'
import { sha256 } from '@noble/hashes/sha2.js'
import { concatBytes } from '@noble/hashes/utils.js'
import type { RandomBytes } from '../../../signaling/platform/clock'
import { hashKey, statement } from '../../../signaling/protocol/proof'
import { isSigned } from '../../../signaling/protocol/signature'
import { decrypt, encrypt, type Context } from './cipher'
import type { Access } from './keys'

const FORMAT = 1
const KINDS = ['change', 'whole'] as const

// Format, kind, the edit key, the hash above it, the signature, then the ciphertext.
const [KEY_AT, ABOVE_AT, SIGNATURE_AT, BODY_AT] = [2, 34, 50, 114]

export interface Contents {
  /** `whole` holds all of the board that its author had. */
  readonly kind: (typeof KINDS)[number]
  readonly update: Uint8Array
}

const contextOf = (room: string, kind: Contents['kind']): Context => ['envelope', FORMAT, kind, room]
const signedPart = (context: Context, body: Uint8Array): Uint8Array =>
  statement('envelope', ...context, sha256(body))

/** Encrypts a Yjs update and signs it with the edit key. */
export function sealEnvelope(
  { editor, room, contentKey }: Access,
  { kind, update }: Contents,
  random: RandomBytes,
): Uint8Array {
  if (!editor) throw new Error('A viewer has no edit key.')
  const context = contextOf(room, kind)
  const body = encrypt(contentKey, context, update, random)
  const signature = editor.signer.sign(signedPart(context, body))
  return concatBytes(
    Uint8Array.of(FORMAT, KINDS.indexOf(kind)),
    editor.signer.publicKey,
    editor.above,
    signature,
    body,
  )
}

const kindOf = (envelope: Uint8Array): Contents['kind'] | undefined =>
  envelope[0] === FORMAT ? KINDS[envelope[1] ?? -1] : undefined

/** Reads an envelope that has been through `openEnvelope` before. It does not check who wrote it. */
export function rereadEnvelope({ room, contentKey }: Access, envelope: Uint8Array): Contents | null {
  const kind = kindOf(envelope)
  const update = kind && decrypt(contentKey, contextOf(room, kind), envelope.subarray(BODY_AT))
  return kind && update ? { kind, update } : null
}

/** The one gate: null unless an editor of this very room sealed these very bytes. */
export function openEnvelope(access: Access, envelope: Uint8Array): Contents | null {
  const kind = kindOf(envelope)
  const key = envelope.subarray(KEY_AT, ABOVE_AT)
  // A view link holds only a hash of the edit key, so the envelope brings the key along.
  if (!kind || !equalBytes(hashKey(key, envelope.subarray(ABOVE_AT, SIGNATURE_AT)), access.viewer.above))
    return null
  const signed = signedPart(contextOf(access.room, kind), envelope.subarray(BODY_AT))
  return isSigned(signed, envelope.subarray(SIGNATURE_AT, BODY_AT), key)
    ? rereadEnvelope(access, envelope)
    : null
}

/** Tells envelopes apart, for spotting one that arrives by two paths. */
export const markOf = (envelope: Uint8Array): string =>
  envelope.subarray(SIGNATURE_AT, SIGNATURE_AT + 16).join()
