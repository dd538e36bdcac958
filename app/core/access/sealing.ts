import { ed25519, x25519 } from '@noble/curves/ed25519.js'
import { concatBytes } from '@noble/hashes/utils.js'
import type { RandomBytes } from '../../../signaling/platform/clock'
import { deviceKeyOf, statement } from '../../../signaling/protocol/proof'
import { decrypt, encrypt } from './cipher'
import type { Device } from './device'

const keyBetween = (secret: Uint8Array, theirs: Uint8Array): Uint8Array =>
  statement('sealed', x25519.getSharedSecret(secret, theirs))

/** Encrypts so that one device alone can read it. Null if the subject is not a usable key. */
export function sealFor(subject: string, plain: Uint8Array, random: RandomBytes): Uint8Array | null {
  const secret = random(32)
  try {
    const key = keyBetween(secret, ed25519.utils.toMontgomery(deviceKeyOf(subject)))
    return concatBytes(x25519.getPublicKey(secret), encrypt(key, [subject], plain, random))
  } catch {
    // A member with a degenerate key must not be able to block a reset.
    return null
  }
}

/** Opens what `sealFor` made for this device. */
export function unseal({ seed, subject }: Device, sealed: Uint8Array): Uint8Array | null {
  const key = keyBetween(ed25519.utils.toMontgomerySecret(seed), sealed.subarray(0, 32))
  return decrypt(key, [subject], sealed.subarray(32))
}
