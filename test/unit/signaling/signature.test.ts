import { ed25519 } from '@noble/curves/ed25519.js'
import { bytesToNumberLE, concatBytes, numberToBytesLE } from '@noble/curves/utils.js'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { isSigned, signerFrom } from '../../../signaling/protocol/signature'

const fullChecks = vi.hoisted(() => ({ count: 0 }))
vi.mock('@noble/curves/ed25519.js', async (original) => {
  const { ed25519: real } = await original<{ ed25519: typeof ed25519 }>()
  return { ed25519: { ...real, verify: (...parts) => (fullChecks.count++, real.verify(...parts)) } }
})

const signer = signerFrom(new Uint8Array(32).fill(7))
const statement = Uint8Array.of(1, 2, 3)
const signature = signer.sign(statement)
for (let count = 0; count < 20; count++) isSigned(statement, signature, signer.publicKey)

test('what a familiar key signed passes by its table', () => {
  fullChecks.count = 0
  fc.assert(
    fc.property(fc.uint8Array(), (words) => isSigned(words, signer.sign(words), signer.publicKey)),
    { seed: 1, numRuns: 50 },
  )
  expect(fullChecks.count).toBe(0)
})

test('no statement, signature or key with a byte changed passes for it', () => {
  const whole = concatBytes(signature, signer.publicKey, statement)
  for (let at = 0; at < whole.length; at++) {
    const changed = whole.with(at, whole[at] ^ (1 << (at % 8)))
    expect(isSigned(changed.subarray(96), changed.subarray(0, 64), changed.subarray(64, 96))).toBe(false)
  }
})

test('nor does a second spelling of a true signature', () => {
  const s = bytesToNumberLE(signature.subarray(32)) + ed25519.Point.Fn.ORDER
  const respelt = concatBytes(signature.subarray(0, 32), numberToBytesLE(s, 32))
  expect(isSigned(statement, respelt, signer.publicKey)).toBe(false)
})
