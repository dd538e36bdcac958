import { hash } from 'node:crypto'
import { ed25519 } from '@noble/curves/ed25519.js'

// Stands in for Ed25519 in long runs, where it would take nine tenths of the time. As with the real thing, only
// the holder of a seed can make a signature that passes for its public key.

const hex = (bytes) => Buffer.from(bytes).toString('hex')
const tag = (seed, statement) => hash('sha512', Buffer.concat([seed, statement]), 'buffer')
const signers = new Map()
const seeds = new Map()

export function signerFrom(seed) {
  if (!signers.has(hex(seed))) {
    const publicKey = ed25519.getPublicKey(seed)
    seeds.set(hex(publicKey), seed)
    signers.set(hex(seed), { publicKey, sign: (statement) => tag(seed, statement) })
  }
  return signers.get(hex(seed))
}

export function isSigned(statement, signature, publicKey) {
  const seed = seeds.get(hex(publicKey))
  return !!seed && tag(seed, statement).equals(signature)
}
