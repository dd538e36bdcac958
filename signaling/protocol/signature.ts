import { ed25519 } from '@noble/curves/ed25519.js'

export interface Signer {
  readonly publicKey: Uint8Array
  sign(statement: Uint8Array): Uint8Array
}

export function signerFrom(seed: Uint8Array): Signer {
  return { publicKey: ed25519.getPublicKey(seed), sign: (statement) => ed25519.sign(statement, seed) }
}

export function isSigned(statement: Uint8Array, signature: Uint8Array, publicKey: Uint8Array): boolean {
  return signature.length === 64 && publicKey.length === 32 && ed25519.verify(signature, statement, publicKey)
}
