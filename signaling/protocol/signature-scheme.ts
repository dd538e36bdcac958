import { ed25519 } from '@noble/curves/ed25519.js'

/**
 * Ed25519 as one library gives it. Libraries differ over points outside the prime-order group, which no honest
 * signer makes. Every scheme refuses those, so that no envelope is authentic for one member and forged for another.
 */
export interface SignatureScheme {
  publicKeyOf(seed: Uint8Array): Uint8Array
  sign(statement: Uint8Array, seed: Uint8Array, publicKey: Uint8Array): Uint8Array
  /** Whether a key is a point of prime order, in its one proper encoding. */
  isValidKey(publicKey: Uint8Array): boolean
  /** Only called with a valid key. */
  verify(statement: Uint8Array, signature: Uint8Array, publicKey: Uint8Array): boolean
}

// The usual table of multiples takes longer to build than all the signatures of a visit take to make and check.
ed25519.Point.BASE.precompute(4)

function hasPrimeOrder(encoded: Uint8Array): boolean {
  try {
    const point = ed25519.Point.fromBytes(encoded)
    return !point.is0() && point.isTorsionFree()
  } catch {
    return false
  }
}

/** Plain JavaScript, which is there from the start and wherever WebAssembly is switched off. */
export const nobleScheme: SignatureScheme = {
  publicKeyOf: (seed) => ed25519.getPublicKey(seed),
  sign: (statement, seed) => ed25519.sign(statement, seed),
  isValidKey: hasPrimeOrder,
  verify: (statement, signature, publicKey) =>
    ed25519.verify(signature, statement, publicKey) && hasPrimeOrder(signature.subarray(0, 32)),
}
