import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isSignedNatively } from '../../../signaling/native-signature'
import { isSigned, signerFrom } from '../../../signaling/protocol/signature'

test('the server’s check of a signature agrees with the app’s, whichever part is damaged', () => {
  const bytes = fc.uint8Array({ minLength: 32, maxLength: 32 })
  fc.assert(
    fc.property(bytes, bytes, fc.nat(2), fc.nat(255), (seed, statement, part, bit) => {
      const signer = signerFrom(seed)
      const parts = [statement, signer.sign(statement), signer.publicKey] as const
      expect(isSignedNatively(...parts)).toBe(true)
      parts[part][bit >> 3] ^= 1 << (bit & 7)
      expect([isSignedNatively(...parts), isSigned(...parts)]).toEqual([false, false])
    }),
    { seed: 1, numRuns: 100 },
  )
})
