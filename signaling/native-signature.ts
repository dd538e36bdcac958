import { createPublicKey, verify } from 'node:crypto'

/** As `isSigned`, in a tenth of the time. After a restart the server checks two signatures for everyone at once. */
export function isSignedNatively(
  statement: Uint8Array,
  signature: Uint8Array,
  publicKey: Uint8Array,
): boolean {
  if (signature.length !== 64 || publicKey.length !== 32) return false
  const key = { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(publicKey).toString('base64url') }
  return verify(null, statement, createPublicKey({ key, format: 'jwk' }), signature)
}
