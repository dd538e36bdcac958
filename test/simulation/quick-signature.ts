import { hash } from 'node:crypto'
import { nobleScheme, type SignatureScheme } from '../../signaling/protocol/signature-scheme'

const hex = (bytes) => Buffer.from(bytes).toString('hex')
const tag = (seed, statement) => hash('sha512', Buffer.concat([seed, statement]), 'buffer')
const publicKeys = new Map()
const seeds = new Map()

/**
 * Stands in for Ed25519 in long runs, where it would take much of the time. As with the real thing, only the
 * holder of a seed can make a signature that passes for its public key.
 */
export const quickScheme: SignatureScheme = {
  publicKeyOf(seed) {
    if (!publicKeys.has(hex(seed))) publicKeys.set(hex(seed), nobleScheme.publicKeyOf(seed))
    return publicKeys.get(hex(seed))
  },
  sign(statement, seed, publicKey) {
    seeds.set(hex(publicKey), seed)
    return tag(seed, statement)
  },
  isValidKey: () => true,
  verify(statement, signature, publicKey) {
    const seed = seeds.get(hex(publicKey))
    return !!seed && tag(seed, statement).equals(signature)
  },
}
