import { xchacha20poly1305 } from '@noble/ciphers/chacha.js'
import { concatBytes } from '@noble/hashes/utils.js'
import type { RandomBytes } from '../../../signaling/platform/clock'
import { pack } from '../../../signaling/protocol/wire'

const NONCE_BYTES = 24
/** What encrypting adds: the nonce and the tag. */
export const CIPHER_BYTES = NONCE_BYTES + 16

/** What a ciphertext is for and between whom. It opens only in the same context. */
export type Context = readonly (string | number)[]

export function encrypt(
  key: Uint8Array,
  context: Context,
  plain: Uint8Array,
  random: RandomBytes,
): Uint8Array {
  const nonce = random(NONCE_BYTES)
  return concatBytes(nonce, xchacha20poly1305(key, nonce, pack(context)).encrypt(plain))
}

/** Null if the key, the context or any byte is wrong. */
export function decrypt(key: Uint8Array, context: Context, sealed: Uint8Array): Uint8Array | null {
  try {
    return xchacha20poly1305(key, sealed.subarray(0, NONCE_BYTES), pack(context)).decrypt(
      sealed.subarray(NONCE_BYTES),
    )
  } catch {
    return null
  }
}
