import { concatBytes } from '@noble/hashes/utils.js'
import sodium from 'libsodium-wrappers'
import type { SignatureScheme } from './signature-scheme'

/** libsodium in WebAssembly. Unlike `crypto.subtle`, it answers at once and works on plain http. */
export async function loadSodiumScheme(): Promise<SignatureScheme> {
  await sodium.ready
  return {
    publicKeyOf: (seed) => sodium.crypto_sign_seed_keypair(seed).publicKey,
    sign: (statement, seed, publicKey) =>
      sodium.crypto_sign_detached(statement, concatBytes(seed, publicKey)),
    isValidKey(publicKey) {
      try {
        // The standard build checks a point's order only on the way to converting it.
        sodium.crypto_sign_ed25519_pk_to_curve25519(publicKey)
        return true
      } catch {
        return false
      }
    },
    verify: (statement, signature, publicKey) =>
      sodium.crypto_sign_verify_detached(signature, statement, publicKey),
  }
}
