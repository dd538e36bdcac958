import { ed25519 } from '@noble/curves/ed25519.js'
import { bytesToNumberLE, concatBytes, equalBytes } from '@noble/curves/utils.js'
import { sha512 } from '@noble/hashes/sha2.js'

const { Point } = ed25519
/** A table takes as long to make as this many checks. */
const RUN_WORTH_A_TABLE = 16

export interface Signer {
  readonly publicKey: Uint8Array
  sign(statement: Uint8Array): Uint8Array
}

export function signerFrom(seed: Uint8Array): Signer {
  return { publicKey: ed25519.getPublicKey(seed), sign: (statement) => ed25519.sign(statement, seed) }
}

/** The key that was last seen, and the last that signed many statements in a row, as a room's edit key does. */
let run = { key: new Uint8Array(), length: 0 }
let familiar: { readonly key: Uint8Array; readonly point: typeof Point.BASE } | undefined

/** RFC 8032, section 5.1.7, with a table of the key's multiples. It passes nothing that `ed25519.verify` refuses. */
function isSignedByFamiliar(statement: Uint8Array, signature: Uint8Array, publicKey: Uint8Array): boolean {
  const [r, s] = [signature.subarray(0, 32), bytesToNumberLE(signature.subarray(32))]
  if (!familiar || !equalBytes(familiar.key, publicKey) || s >= Point.Fn.ORDER) return false
  const k = Point.Fn.create(bytesToNumberLE(sha512(concatBytes(r, publicKey, statement))))
  return equalBytes(Point.BASE.multiplyUnsafe(s).subtract(familiar.point.multiplyUnsafe(k)).toBytes(), r)
}

export function isSigned(statement: Uint8Array, signature: Uint8Array, publicKey: Uint8Array): boolean {
  if (signature.length !== 64 || publicKey.length !== 32) return false
  if (isSignedByFamiliar(statement, signature, publicKey)) return true
  if (!ed25519.verify(signature, statement, publicKey)) return false
  if (!equalBytes(run.key, publicKey)) run = { key: new Uint8Array(publicKey), length: 0 }
  if (++run.length === RUN_WORTH_A_TABLE)
    familiar = { key: run.key, point: Point.fromBytes(run.key, true).precompute() }
  return true
}
