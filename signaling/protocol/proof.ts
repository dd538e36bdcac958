import { sha256 } from '@noble/hashes/sha2.js'
import { base64urlnopad } from '@scure/base'
import * as v from 'valibot'
import { LIMITS } from './limits'
import { isSigned } from './signature'
import { bytes, name, pack } from './wire'

export const ROLES = ['viewer', 'editor', 'owner'] as const
export type Role = (typeof ROLES)[number]

export const HASH_BYTES = 16

/** A hash of some parts for one purpose, so that what is signed for one can never pass for another. */
export function statement(purpose: string, ...parts: readonly unknown[]): Uint8Array {
  return sha256(pack(['meshboard', purpose, ...parts]))
}

/** The public keys from the viewer's up to one role's, and the hash of those above it. */
export const KeyChain = v.object({
  keys: v.pipe(v.array(bytes(32)), v.minLength(1), v.maxLength(ROLES.length)),
  above: bytes(HASH_BYTES),
})
export type KeyChain = v.InferOutput<typeof KeyChain>

export function hashKey(key: Uint8Array, above: Uint8Array): Uint8Array {
  return statement('key', key, above).slice(0, HASH_BYTES)
}

export function roomOf({ keys, above }: KeyChain): string {
  return base64urlnopad.encode(keys.reduceRight((inner, key) => hashKey(key, inner), above))
}

/** The role whose key made a signature, if that key belongs to the room. */
export function roleThatSigned(
  room: string,
  chain: KeyChain,
  signed: Uint8Array,
  signature: Uint8Array,
): Role | null {
  const [key, role] = [chain.keys.at(-1), ROLES[chain.keys.length - 1]]
  return key && role && roomOf(chain) === room && isSigned(signed, signature, key) ? role : null
}

export const subjectOf = (deviceKey: Uint8Array): string => base64urlnopad.encode(deviceKey)
export const deviceKeyOf = (subject: string): Uint8Array => base64urlnopad.decode(subject)

/** The id of one tab's channel. It follows from the device's key, so that nobody can take over another's. */
export function channelOf(deviceKey: Uint8Array, tab: string): string {
  return base64urlnopad.encode(statement('channel', deviceKey, tab).slice(0, 12))
}

export function leaseStatement(
  room: string,
  challenge: Uint8Array,
  deviceKey: Uint8Array,
  tab: string,
): Uint8Array {
  return statement('lease', room, challenge, deviceKey, tab)
}

const subject = v.pipe(v.string(), v.maxLength(64))

/** An owner's word that a room is closed, with the new link sealed to each device that is kept. */
export const Revocation = v.object({
  chain: KeyChain,
  grants: v.pipe(v.array(v.object({ subject, sealed: bytes(256) })), v.maxLength(LIMITS.members)),
  /** The devices that were there, and were left out. */
  removed: v.pipe(v.array(subject), v.maxLength(LIMITS.members)),
  /** The room's epoch when the owner left it, and a hash of which changes the owner had then. */
  epoch: name,
  state: bytes(32),
  signature: bytes(64),
  /** The new room, signed as the old one's successor. The server gives passes for it, and tells it to nobody. */
  next: v.optional(v.object({ room: name, signature: bytes(64) })),
})
export type Revocation = v.InferOutput<typeof Revocation>

export function revocationStatement(
  room: string,
  { grants, removed, epoch, state }: Omit<Revocation, 'chain' | 'signature'>,
): Uint8Array {
  const sealed = grants.flatMap((grant) => [grant.subject, grant.sealed])
  return statement('revocation', room, sealed, removed, epoch, state)
}

export const successionStatement = (old: string, next: string): Uint8Array =>
  statement('succession', old, next)

export function isRevokedByOwner(room: string, revocation: Revocation): boolean {
  const { chain, signature, next } = revocation
  return (
    roleThatSigned(room, chain, revocationStatement(room, revocation), signature) === 'owner' &&
    (!next || roleThatSigned(room, chain, successionStatement(room, next.room), next.signature) === 'owner')
  )
}
