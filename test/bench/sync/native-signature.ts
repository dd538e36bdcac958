import { createPublicKey, verify } from 'node:crypto'
import type { ResolveHook } from 'node:module'

// Stands in for the app's signature module among the members without a screen. Each still checks every signature,
// but with OpenSSL: in JavaScript the checks alone would take half a core from the browsers that are being measured.

export { signerFrom } from '../../../signaling/protocol/signature.ts'

const keys = new Map()

export function isSigned(statement: Uint8Array, signature: Uint8Array, publicKey: Uint8Array): boolean {
  const x = Buffer.from(publicKey).toString('base64url')
  if (!keys.has(x)) keys.set(x, createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } }))
  return verify(null, statement, keys.get(x), signature)
}

export const resolve: ResolveHook = (specifier, context, next) =>
  next(specifier.endsWith('/protocol/signature') ? import.meta.url : specifier, context)
