import fc from 'fast-check'
import { create, uint8Array } from 'lib0/prng'
import { expect, test } from 'vitest'
import { openEnvelope, sealEnvelope } from '../../../app/core/access/envelope'
import { accessFrom, newBoardAccess } from '../../../app/core/access/keys'
import { fragmentOf, readFragment } from '../../../app/core/access/link'

const generator = create(1)
const random = (length) => uint8Array(generator, length)
const owner = newBoardAccess(random)
const viewer = accessFrom(owner.viewer)

/** A few elements changed, dropped or added, anywhere. */
const damaged = (whole, element) =>
  fc
    .array(fc.tuple(fc.nat(whole.length), fc.nat(3), fc.array(element, { maxLength: 3 })), {
      minLength: 1,
      maxLength: 3,
    })
    .map((splices) =>
      splices.reduce((items, [at, gone, added]) => items.toSpliced(at, gone, ...added), [...whole]),
    )

test('an envelope opens only if every byte is as it was sealed, and nothing makes the gate throw', () => {
  const update = random(40)
  const envelope = sealEnvelope(owner, { kind: 'change', update }, random)
  const cut = fc.nat(envelope.length).map((length) => envelope.slice(0, length))
  expect(openEnvelope(viewer, envelope)).toEqual({ kind: 'change', update })
  fc.assert(
    fc.property(fc.oneof(damaged(envelope, fc.nat(255)), cut, fc.uint8Array({ size: 'medium' })), (bytes) => {
      expect(!!openEnvelope(viewer, Uint8Array.from(bytes))).toBe(bytes.join() === envelope.join())
    }),
    { seed: 1, numRuns: 600 },
  )
})

test.each(['owner', 'editor', 'viewer'])(
  'a damaged %s link opens its own board, or none with a reason',
  (role) => {
    const fragment = fragmentOf(owner[role])
    const character = fc.oneof(
      fc.constantFrom(...'oevAz09-_=%+/ '),
      fc.string({ unit: 'binary', maxLength: 1 }),
    )
    const text = fc.oneof(
      damaged(fragment, character).map((parts) => parts.join('')),
      fc.string({ unit: 'binary' }),
    )
    fc.assert(
      fc.property(text, (typed) => {
        if (typed.startsWith(fragment)) expect(fragmentOf(readFragment(typed))).toBe(fragment)
        else expect(() => readFragment(typed)).toThrow(/^This link (is cut short|has a wrong character)/)
      }),
      { seed: 1, numRuns: 1500 },
    )
  },
)
