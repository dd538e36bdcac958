import { equalBytes } from '@noble/curves/utils.js'
import { sha256 } from '@noble/hashes/sha2.js'
import { concatBytes } from '@noble/hashes/utils.js'
import type { RandomBytes } from '../../../signaling/platform/clock'
import {
  ABOVE_AT,
  BODY_AT,
  ENVELOPE_KINDS as KINDS,
  envelopeContext,
  envelopeStatement,
  KEY_AT,
  SIGNATURE_AT,
} from '../../../signaling/protocol/envelope-proof'
import { hashKey } from '../../../signaling/protocol/proof'
import { FORMAT } from '../board/document/format'
import { decrypt, encrypt } from './cipher'
import { hasSoundSignature, type SignatureCheck } from './envelope-signature'
import type { Access } from './keys'
import { packUpdate, unpackUpdate } from './packing'

export interface Contents {
  /** `whole` holds all of the board that its author had. */
  readonly kind: (typeof KINDS)[number]
  readonly update: Uint8Array
}

/** Encrypts a Yjs update and signs it with the edit key. */
export function sealEnvelope(
  { editor, room, contentKey }: Access,
  { kind, update }: Contents,
  random: RandomBytes,
): Uint8Array {
  if (!editor) throw new Error('A viewer has no edit key.')
  const header = Uint8Array.of(FORMAT, KINDS.indexOf(kind))
  const body = encrypt(contentKey, envelopeContext(room, header), packUpdate(update), random)
  const signature = editor.signer.sign(envelopeStatement(room, header, sha256(body)))
  return concatBytes(header, editor.signer.publicKey, editor.above, signature, body)
}

/** What an envelope says that it is. Undefined unless this app reads the envelope's format and knows its kind. */
export const kindOf = ([format = 0, kind = 0]: Uint8Array): Contents['kind'] | undefined =>
  format >= 1 && format <= FORMAT ? KINDS[kind] : undefined

/** The room in which each of these envelopes was found to be signed. */
const checkedAhead = new WeakMap<Uint8Array, string>()

/** Has signatures checked elsewhere, so that opening these very bytes need not. One that fails is checked again. */
export async function checkAhead(
  { room }: Access,
  envelopes: readonly Uint8Array[],
  check: SignatureCheck,
): Promise<void> {
  const verdicts = await check(room, envelopes)
  for (const [index, envelope] of envelopes.entries()) if (verdicts[index]) checkedAhead.set(envelope, room)
}

function isAuthentic({ room, viewer }: Access, envelope: Uint8Array): boolean {
  const key = envelope.subarray(KEY_AT, ABOVE_AT)
  // A view link holds only a hash of the edit key, so the envelope brings the key along.
  if (!equalBytes(hashKey(key, envelope.subarray(ABOVE_AT, SIGNATURE_AT)), viewer.above)) return false
  return checkedAhead.get(envelope) === room || hasSoundSignature(room, envelope)
}

/** Reads an envelope that has been through `openEnvelope` before. It does not check who wrote it. */
export function rereadEnvelope({ room, contentKey }: Access, envelope: Uint8Array): Contents | null {
  const kind = kindOf(envelope)
  const plain = kind && decrypt(contentKey, envelopeContext(room, envelope), envelope.subarray(BODY_AT))
  const update = plain && unpackUpdate(plain)
  return kind && update ? { kind, update } : null
}

/** The one gate: null unless an editor of this very room sealed these very bytes, in a format that this app reads. */
export function openEnvelope(access: Access, envelope: Uint8Array): Contents | null {
  return kindOf(envelope) && isAuthentic(access, envelope) ? rereadEnvelope(access, envelope) : null
}

/** Whether an editor of this room sealed the envelope with a newer app than this one. */
export const isOfLaterFormat = (access: Access, envelope: Uint8Array): boolean =>
  (envelope[0] ?? 0) > FORMAT && isAuthentic(access, envelope)
