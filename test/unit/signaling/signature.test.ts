import { createPublicKey, verify } from 'node:crypto'
import { ed25519, ED25519_TORSION_SUBGROUP } from '@noble/curves/ed25519.js'
import { bytesToNumberLE, concatBytes, hexToBytes, numberToBytesLE } from '@noble/curves/utils.js'
import { sha512 } from '@noble/hashes/sha2.js'
import fc from 'fast-check'
import { beforeEach, describe, expect, test, vi } from 'vitest'
import { isSigned, signerFrom, useSignatureScheme } from '../../../signaling/protocol/signature'
import { nobleScheme } from '../../../signaling/protocol/signature-scheme'
import { loadSodiumScheme } from '../../../signaling/protocol/sodium-scheme'

const { Point } = ed25519
const seed = new Uint8Array(32).fill(7)
const statement = Uint8Array.of(1, 2, 3)
const [publicKey, signature] = [ed25519.getPublicKey(seed), ed25519.sign(statement, seed)]
const torsion = ED25519_TORSION_SUBGROUP.map((hex) => Point.fromBytes(hexToBytes(hex)))
const smallOrder = torsion.filter((point) => !point.is0())

/** A signature by someone who knows the secret scalar, and chooses the bytes of the key and of R. */
function crafted(words, secret, key, nonce, r) {
  const k = Point.Fn.create(bytesToNumberLE(sha512(concatBytes(r, key, words))))
  return [words, concatBytes(r, numberToBytesLE(Point.Fn.create(nonce + k * secret), 32)), key] as const
}
const times = (scalar, plus = Point.ZERO) => Point.BASE.multiplyUnsafe(scalar).add(plus).toBytes()

describe.each([
  ['@noble', nobleScheme],
  ['libsodium', await loadSodiumScheme()],
])('with %s', (_, scheme) => {
  beforeEach(() => useSignatureScheme(scheme))

  test('keys and signatures are the standard ones, which OpenSSL accepts too', () => {
    const property = fc.property(
      fc.uint8Array({ minLength: 32, maxLength: 32 }),
      fc.uint8Array(),
      (seed, words) => {
        const signer = signerFrom(seed)
        const made = signer.sign(words)
        const key = { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(signer.publicKey).toString('base64url') }
        expect([signer.publicKey, made]).toEqual([ed25519.getPublicKey(seed), ed25519.sign(words, seed)])
        expect(isSigned(words, made, signer.publicKey)).toBe(true)
        expect(verify(null, words, createPublicKey({ key, format: 'jwk' }), made)).toBe(true)
      },
    )
    fc.assert(property, { seed: 1, numRuns: 30 })
  })

  test('no statement, signature or key with a byte changed passes', () => {
    const whole = concatBytes(signature, publicKey, statement)
    for (let at = 0; at < whole.length; at++) {
      const changed = whole.with(at, whole[at] ^ (1 << (at % 8)))
      expect(isSigned(changed.subarray(96), changed.subarray(0, 64), changed.subarray(64, 96))).toBe(false)
    }
  })

  test('nor does a second spelling of a true signature', () => {
    const s = bytesToNumberLE(signature.subarray(32)) + Point.Fn.ORDER
    const respelt = concatBytes(signature.subarray(0, 32), numberToBytesLE(s, 32))
    expect(isSigned(statement, respelt, publicKey)).toBe(false)
  })

  test('nor any of the signatures that libraries disagree about', () => {
    expect(isSigned(...crafted(statement, 5n, times(5n), 9n, times(9n)))).toBe(true)
    const respeltZero = numberToBytesLE(Point.Fp.ORDER + 1n, 32)
    // Whether a library that ignores the cofactor accepts one depends on the hash, so many statements are tried.
    const disputed = Array.from({ length: 16 }, (_, index) => Uint8Array.of(index)).flatMap((words) => [
      ...smallOrder.map((point) => crafted(words, 5n, times(5n), 9n, times(9n, point))),
      ...smallOrder.map((point) => crafted(words, 5n, times(5n, point), 9n, times(9n))),
      ...torsion.map((point) => crafted(words, 0n, point.toBytes(), 9n, times(9n))),
      crafted(words, 5n, times(5n), 0n, times(0n)),
      crafted(words, 5n, times(5n), 0n, respeltZero),
      crafted(words, 0n, respeltZero, 9n, times(9n)),
    ])
    expect(disputed.filter((parts) => isSigned(...parts))).toEqual([])
  })
})

test('many checks bring in the faster library, and without it signatures are still checked', async () => {
  const loadSodiumScheme = vi.fn(() => Promise.reject(new Error('WebAssembly is switched off')))
  vi.resetModules()
  vi.doMock('../../../signaling/protocol/sodium-scheme', () => ({ loadSodiumScheme }))
  const fresh = await import('../../../signaling/protocol/signature')
  for (let count = 0; count < 10; count++) fresh.isSigned(statement, signature, publicKey)
  await vi.dynamicImportSettled()
  expect(loadSodiumScheme).toHaveBeenCalledOnce()

  await fresh.loadFastSignatures()

  expect([statement, seed].map((words) => fresh.isSigned(words, signature, publicKey))).toEqual([true, false])
})
